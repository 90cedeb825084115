version: "3.1"
intents: [book, inform, weather, order, review, goodbye]
entities:
  - city: {roles: [from, to]}
  - meal: {groups: [outward, return]}
  - extra
  - seats

slots:
  origin:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: city, role: from}]
  destination:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: city, role: to, conditions: [{active_loop: trip}]}]
  town:
    type: text
    mappings: [{type: from_entity, entity: city, intent: weather}]
  seats:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: seats}]
  extras:
    type: list
    influence_conversation: false
    mappings: [{type: from_entity, entity: extra}]
  outward_meal:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: meal, group: outward}]
  remark:
    type: text
    influence_conversation: false
    mappings: [{type: from_text, conditions: [{active_loop: survey, requested_slot: remark}]}]
  last_words:
    type: text
    influence_conversation: false
    mappings: [{type: from_text}]
  off_topic:
    type: bool
    influence_conversation: false
    mappings: [{type: from_intent, value: true, not_intent: [book, weather, order, review, nlu_fallback]}]
  source:
    type: text
    influence_conversation: false
    mappings: [{type: from_trigger_intent, intent: book, value: asked}]

forms:
  trip:
    required_slots: [origin, destination, seats]
  survey:
    required_slots: [remark]

responses:
  utter_ask_origin: [{text: "Where from?"}]
  utter_ask_destination: [{text: "Where to?"}]
  utter_ask_seats: [{text: "How many seats?"}]
  utter_ask_extras: [{text: "Which extra?"}]
  utter_ask_remark: [{text: "How was the trip?"}]
  utter_booked: [{text: "{seats} seats from {origin} to {destination}."}]
  utter_noted: [{text: "Noted: {remark}"}]
  utter_ordered: [{text: Ordered.}]
  utter_forecast: [{text: "Sun in {town}."}]
  utter_which_town: [{text: "Which town?"}]
  utter_enjoy: [{text: Enjoy the sun.}]
  utter_agent: [{text: I will find you an agent.}]
  utter_default: [{text: I am lost.}]
  utter_clarify_confirm_origin: [{text: "Leaving from {clarify_value}?"}]

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: true
