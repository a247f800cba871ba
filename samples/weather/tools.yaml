# A tool file. The handlers in python/ and cpp/ work offline, from a small table of climates.
description: Typical weather in a few cities.
instructions: Call list_cities to learn which cities are known.
tools:
  - name: list_cities
    description: The cities that have a forecast.
    annotations: {readOnlyHint: true}
    examples:
      - {contains: [Lima, Oslo]}

  - name: get_forecast
    description: Forecast for a city.
    annotations: {readOnlyHint: true}
    input:
      city: string
      days: {type: integer, minimum: 1, maximum: 7, default: 3}
      units: {enum: [celsius, fahrenheit], default: celsius}
    output:
      summary: string
      days:
        type: array
        items:
          type: object
          required: [day, high]
          properties:
            day: {type: integer, description: Days from today.}
            high: number
    examples:
      - {arguments: {city: Oslo}, contains: "Oslo: cloudy"}
      - {arguments: {city: Lima, days: 1, units: fahrenheit}, contains: '"high":77'}
      - {arguments: {city: Atlantis}, error: true, contains: list_cities}
