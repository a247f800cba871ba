# The tools, resources and prompts that the official conformance suite calls, by its names.
tools:
  - name: test_simple_text
    description: Returns text.
  - name: test_image_content
    description: Returns an image.
  - name: test_audio_content
    description: Returns a sound.
  - name: test_embedded_resource
    description: Returns a resource.
  - name: test_multiple_content_types
    description: Returns three kinds of content.
  - name: test_error_handling
    description: Always fails.
  - name: test_tool_with_logging
    description: Logs three messages.
  - name: test_logging_tool
    description: Logs one message.
  - name: test_tool_with_progress
    description: Reports progress.
  - name: test_sampling
    description: Asks the model.
    input: {prompt: string}
  - name: test_elicitation
    description: Asks the user.
    input: {message: string}
  - name: test_elicitation_sep1034_defaults
    description: Shows a form with defaults.
  - name: test_elicitation_sep1330_enums
    description: Shows a form with every kind of choice.
  - name: test_missing_capability
    description: Cannot work without sampling.
  - name: test_input_required_result_sampling
    description: Asks the model for a capital.
  - name: test_streaming_elicitation
    description: Reports progress, then asks.
  - name: test_input_required_result_elicitation
    description: Greets the user by name.
  - name: test_input_required_result_list_roots
    description: Lists the client's folders.
  - name: test_input_required_result_request_state
    description: Goes on only with a state that checks out.
  - name: test_input_required_result_tampered_state
    description: Goes on only with a state that checks out.
  - name: test_input_required_result_multiple_inputs
    description: Asks three things at once.
  - name: test_input_required_result_multi_round
    description: Asks twice.
  - name: test_input_required_result_capabilities
    description: Asks only what the client can answer.

resources:
  - name: static_text
    uri: test://static-text
    description: Fixed text.
    mimeType: text/plain
    text: This is the content of the static text resource.
  - name: static_binary
    uri: test://static-binary
    description: One pixel.
    mimeType: image/png
  - name: watched
    uri: test://watched-resource
    description: Something to subscribe to.
    text: Watch this.
  - name: data
    uri: test://template/{id}/data
    description: The data with this id.
    mimeType: application/json

prompts:
  - name: test_simple_prompt
    description: Fixed text.
    text: This is a simple prompt for testing.
  - name: test_prompt_with_arguments
    description: Repeats its arguments.
    arguments:
      arg1: {description: The first., suggest: [paris, park, party, test]}
      arg2: The second.
    text: "Prompt with arguments: arg1='{arg1}', arg2='{arg2}'"
  - name: test_prompt_with_embedded_resource
    description: Embeds a resource.
    arguments: {resourceUri: What to embed.}
  - name: test_prompt_with_image
    description: Shows an image.
  - name: test_input_required_result_prompt
    description: Asks for its subject.
