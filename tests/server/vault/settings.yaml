mode: search
access: {oauth: true, scopes: [vault]}
api:
  overrides:
    status: {pin: true}
    create_box: {pin: true, scopes: [write]}
    delete_box: {scopes: [write]}
