swagger:
  securityDefinitions:
    login: {type: basic}
  definitions:
    Note: {type: object, properties: {text: {type: string, x-nullable: true}, n: {type: integer, minimum: 0, exclusiveMinimum: true}}}
  paths:
    /lists/{ids}:
      get:
        operationId: lists
        security: []
        parameters:
          - {name: ids, in: path, required: true, type: array, items: {type: integer}, collectionFormat: pipes}
          - {name: csv, in: query, type: array, items: {type: string}}
          - {name: ssv, in: query, type: array, items: {type: string}, collectionFormat: ssv}
          - {name: tsv, in: query, type: array, items: {type: string}, collectionFormat: tsv}
          - {name: pipes, in: query, type: array, items: {type: string}, collectionFormat: pipes}
          - {name: multi, in: query, type: array, items: {type: string}, collectionFormat: multi}
          - {name: X-List, in: header, type: array, items: {type: string}, collectionFormat: ssv}
    /notes:
      post:
        operationId: note
        consumes: [application/vnd.notes+json]
        security: [{login: []}]
        parameters: [{name: note, in: body, required: true, schema: {$ref: "#/definitions/Note"}}]
      put:
        operationId: note_form
        parameters:
          - {name: text, in: formData, type: string}
          - {name: tags, in: formData, type: array, items: {type: string}}
      patch:
        operationId: note_file
        consumes: [multipart/form-data]
        parameters: [{name: attachment, in: formData, type: file, required: true}]

project: |
  api:
    auth:
      login: {env: SWAGGER_WHO}
      added: {type: apiKey, in: header, name: Authorization, prefix: "token "}

env: &env {WHO_USERNAME: me, WHO_PASSWORD: "", ADDED: added-secret}

cases:
  every collectionFormat:
    env: *env
    call: {lists: {ids: [1, 2], csv: [a, b], ssv: [a, b], tsv: [a, b], pipes: [a, b], multi: [a, b], X-List: [a, b]}}
    sent:
      line: GET /lists/1%7C2?csv=a,b&ssv=a%20b&tsv=a%09b&pipes=a%7Cb&multi=a&multi=b
      headers: {X-List: a b, Authorization: null}
  a body, and a scheme under another variable:
    env: *env
    call: {note: {text: null}}
    sent:
      line: POST /notes
      headers: {Content-Type: application/vnd.notes+json, Authorization: Basic bWU6}
      body: '{"text":null}'
  an exclusive bound of the older form: {env: *env, call: {note: {n: 0}}, sent: [], error: "n: must be more than 0"}
  a form, and an added scheme:
    env: *env
    call: {note_form: {text: a b, tags: [x, z]}}
    sent: {line: PUT /notes, headers: {Authorization: token added-secret}, body: "text=a%20b&tags=x,z"}
  a file:
    env: *env
    call: {note_file: {attachment: {filename: a.txt, text: hi}}}
    sent:
      line: PATCH /notes
      body: |
        --B
        Content-Disposition: form-data; name="attachment"; filename="a.txt"
        Content-Type: text/plain

        hi
        --B--
