# Served in search mode, behind OAuth: see settings.yaml.
openapi: 3.1.0
info: {title: A vault, version: "1"}
servers: [{url: "http://127.0.0.1:9"}]
paths:
  /boxes:
    get: {operationId: listBoxes, summary: List the boxes.}
    post: {operationId: createBox, summary: Create a box.}
  /boxes/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
    get: {operationId: getBox, summary: Get a box.}
    delete: {operationId: deleteBox, summary: Delete a box.}
  /orders:
    get: {operationId: listOrders, summary: 列出所有订单}
    post: {operationId: createOrder, summary: 创建订单}
  /keys:
    get: {operationId: listKeys, summary: Показать ключи}
  /status:
    get: {operationId: status, summary: Whether it is open.}
  /alarm:
    delete: {operationId: deleteAlarm, x-mcp: false}
