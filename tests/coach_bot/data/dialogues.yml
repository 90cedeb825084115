version: "3.1"
rules:
  - rule: start a trip
    steps: [{intent: book}, {action: trip}, {active_loop: trip}]
  - rule: end a trip
    condition: [{active_loop: trip}]
    steps: [{action: trip}, {active_loop: null}, {action: utter_booked}]
  - rule: start a survey
    steps: [{intent: review}, {action: survey}, {active_loop: survey}]
  - rule: end a survey
    condition: [{active_loop: survey}]
    steps: [{action: survey}, {active_loop: null}, {action: utter_noted}]
  - rule: order
    steps: [{intent: order}, {action: utter_ordered}]
  - rule: fall back
    steps: [{intent: nlu_fallback}, {action: utter_agent}]

stories:
  - story: the weather in a town
    steps:
      - intent: weather
        entities: [{city: leeds}]
      - slot_was_set: [{town: leeds}]
      - action: utter_forecast
      - intent: goodbye
      - action: utter_enjoy
  - story: the weather nowhere
    steps:
      - intent: weather
      - action: utter_which_town
