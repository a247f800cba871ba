# Append this to the project file. The handlers in python/ and cpp/ go with it.
tools:
  - name: add_if_missing
    description: Add a book, unless the library has it already.
    input: {title: string, author: string}
    output: {id: integer, added: boolean}
    uses: [list_books, add_book]
    examples:
      - arguments: {title: Emma, author: Austen}
        reply: [{id: 7, title: Emma}]
        contains: '"added":false'
resources:
  - {name: book, uri: "library://books/{id}", operation: get_book, description: One book.}
prompts:
  - name: recommend
    description: Ask for something to read.
    arguments:
      mood: {default: curious, suggest: [calm, curious, restless]}
    text: I feel {mood}. Look through the library, and recommend three books.
