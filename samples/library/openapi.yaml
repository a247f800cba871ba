openapi: 3.1.0
info: {title: A lending library, version: 1.0.0}
servers:
  - url: https://library.example/v1
security:
  - token: []
paths:
  /books:
    get:
      operationId: listBooks
      summary: Search the catalogue.
      security: []
      parameters:
        - {name: author, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100}}
      responses:
        "200": {description: The matching books.}
    post:
      operationId: addBook
      summary: Add a book.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Book"}
      responses:
        "201": {description: The book with its id.}
  /books/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
    get:
      operationId: getBook
      summary: One book.
      responses:
        "200": {description: The book.}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  schemas:
    Book:
      type: object
      required: [id, title]
      properties:
        id: {type: integer, readOnly: true}
        title: {type: string, minLength: 1}
        author: {type: string}
        isbn: {type: string, pattern: "^[0-9]{13}$", example: "9780000000002"}
