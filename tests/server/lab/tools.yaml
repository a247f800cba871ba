# Tools that bring out what a server must get right. Their handlers are in python/ and cpp/.
version: 1.10
instructions: Be careful.
tools:
  - name: mirror
    description: Return the arguments, after a trip through the generated types.
    inputSchema: &shapes
      type: object
      required: [text]
      additionalProperties: false
      properties:
        text: {type: string, maxLength: 20}
        count: {type: integer, minimum: 0}
        ratio: {type: number}
        flag: {type: boolean}
        note: {type: [string, "null"]}
        mood: {enum: [glad, class, "", "-1", "a b", A_B, 天气, null]}
        code: {type: string, pattern: "^[A-Z]{2}\\d$"}
        tags: {type: array, items: {type: string}, uniqueItems: true}
        grid: {type: array, items: {type: array, items: {type: [integer, "null"]}}}
        scores: {type: object, additionalProperties: {type: number}}
        either: {anyOf: [{type: string}, {type: integer}]}
        anything: {}
        place:
          type: object
          required: [city]
          additionalProperties: true
          properties:
            city: {type: string}
            inner: {type: [object, "null"], properties: {floor: {type: integer}}}
        tree: {$ref: "#/$defs/node"}
        # Keywords, macros, and the names of types and of pydantic's own members.
        class: {type: string}
        errno: {type: integer}
        "NULL": {type: string}
        int: {type: integer}
        list: {type: array, items: {type: integer}}
        json: {type: string}
        model_config: {type: string}
        _private: {type: string}
        2fa: {type: string}
        user-id: {type: string}
        user_id: {type: string}
        userId: {type: string}
      $defs:
        node:
          type: object
          required: [label]
          properties:
            label: {type: string}
            next: {$ref: "#/$defs/node"}
            children: {type: array, items: {$ref: "#/$defs/node"}}
    outputSchema: *shapes
    examples:
      - {arguments: {text: a}, contains: '{"text":"a"}'}

  - name: defaults
    input: &defaults
      days: {type: integer, default: 3}
      ratio: {type: number, default: 1}
      text: {type: string, default: "a \"b\" \\ ??/ */ {{ c }} 天\n"}
      unit: {enum: [c, f], default: f}
      tags: {type: array, items: {type: string}, default: [x]}
      box: {type: object, properties: {side: {type: integer}}, default: {side: 2}}
    output: *defaults

  - name: act
    description: Do as told.
    input:
      how: {enum: [sleep, wait, print, crash, refuse, media, count]}
      seconds: {type: number, default: 0}

  - name: bad_output
    output:
      percent: {type: integer, maximum: 100}

  - name: class
    description: "天气 \"quoted\" \"\"\" back\\slash */ {{ 1 + 1 }} {% raw %} )json\" ${HOME} \\"
    input:
      def: {type: string, description: "\"\"\" */ \\"}
    examples:
      - {arguments: {def: a}}

  - name: main
  - name: models
  - name: 3d.view
  - name: a_name_as_long_as_a_tool_is_allowed_to_have_for_every_client_xyz
    output: {done: boolean}
