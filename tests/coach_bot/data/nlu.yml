version: "3.1"
nlu:
  - intent: book
    examples: |
      - book a coach
      - i want a coach from [leeds]{"entity": "city", "role": "from"} to [york]{"entity": "city", "role": "to"}
      - book a coach from [bath]{"entity": "city", "role": "from"} to [derby]{"entity": "city", "role": "to"}
      - book a coach to [leeds]{"entity": "city", "role": "to"} from [york]{"entity": "city", "role": "from"}
      - book [two]{"entity": "seats", "value": "2"} seats to [bath]{"entity": "city", "role": "to"}
      - book [three]{"entity": "seats", "value": "3"} seats from [derby]{"entity": "city", "role": "from"}
      - i want [four]{"entity": "seats", "value": "4"} seats to [york]{"entity": "city", "role": "to"}
  - intent: inform
    examples: |
      - [leeds](city)
      - [york](city)
      - [derby](city)
      - from [bath]{"entity": "city", "role": "from"}
      - from [leeds]{"entity": "city", "role": "from"}
      - to [derby]{"entity": "city", "role": "to"}
      - to [york]{"entity": "city", "role": "to"}
      - [two]{"entity": "seats", "value": "2"} seats
      - [five]{"entity": "seats", "value": "5"} seats
      - [wifi](extra)
      - [pillow](extra)
  - intent: weather
    examples: |
      - what is the weather
      - what is the weather in [leeds](city)
      - what is the weather in [bath](city)
      - will it rain in [york](city)
  - intent: order
    examples: |
      - add [wifi](extra)
      - add a [pillow](extra) and a [blanket](extra)
      - add [wifi](extra) and a [pillow](extra) and a [blanket](extra)
      - add a [blanket](extra) and [wifi](extra)
      - add [soup]{"entity": "meal", "group": "outward"} going out
      - add [pie]{"entity": "meal", "group": "outward"} going out
      - add [soup]{"entity": "meal", "group": "return"} coming back
      - add [pie]{"entity": "meal", "group": "return"} coming back
  - intent: review
    examples: |
      - let me leave a review
      - i have a review
  - intent: goodbye
    examples: |
      - goodbye
      - bye for now
  - lookup: city
    examples: |
      - bath
      - derby
      - leeds
      - york
