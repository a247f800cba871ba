access:
  caller_headers: {token: X-Desk-Token}
api:
  exclude: [purge, shut_down]
  overrides:
    list_tickets:
      name: find
      fixed: {team: 007}
      hide: [debug]
      arguments: {q: {name: words, description: What to look for.}}
      fields: [total, items.id, items.owner.name]
      max_result_chars: 150
      timeout: 2
    create_ticket:
      arguments: {team: {name: group}, title: {name: subject}}
      fixed: {source: mcp}
      from_env: {queue: DESK_QUEUE}
    get_ticket: {structured: true}
    edit_ticket: {handler: true}
    DELETE /tickets/{id}: {confirm: true}
tools:
  - name: interview
    input:
      how: {enum: [one, two, three, careful, late, swallowed, report, touch, forbidden]}
    uses: [POST /purge]
resources:
  - {name: hours, uri: "desk://hours", text: 9 to 5}
  - {name: ticket, uri: "desk://tickets/{id}", operation: get_ticket}
  - name: note
    uri: desk://notes/{shelf}/{+path}.txt
    arguments:
      shelf: {suggest: [Top, tiny, 007]}
      path: {suggest: handler}
prompts:
  - name: greet
    arguments: {name: Who., tone: {default: warm}, extra: {optional: true}}
    text: "Greet {name}, {tone}{extra}: {not} {{name}}"
  - name: role_play
