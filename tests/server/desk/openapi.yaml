# A help desk's API. settings.yaml chooses from it, reshapes it, and adds to it.
openapi: 3.1.0
info: {title: A help desk, version: "1"}
servers: [{url: "http://127.0.0.1:9"}]
security: [{token: []}]
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
paths:
  /{team}/tickets:
    parameters:
      - {name: team, in: path, required: true, schema: {type: string}}
    get:
      operationId: listTickets
      parameters:
        - {name: q, in: query, schema: {type: string}}
        - {name: debug, in: query, schema: {type: boolean}}
    post:
      operationId: createTicket
      requestBody:
        required: true
        content:
          application/json:
            schema:
              required: [title, queue]
              properties: {title: {type: string}, queue: {type: integer}, source: {type: string}}
  /tickets/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
    get:
      operationId: getTicket
      responses:
        "200":
          content:
            application/json:
              schema:
                required: [id, title]
                properties: {id: {type: integer, readOnly: true}, title: {type: string}}
    patch:
      operationId: editTicket
      requestBody:
        content:
          application/json:
            schema:
              properties: {title: {type: string}, owner: {type: [string, "null"]}, rank: {type: integer, default: 3}}
    delete:
      operationId: deleteTicket
  /purge:
    post: {operationId: purge}
  /shutdown:
    post: {operationId: shutDown}
