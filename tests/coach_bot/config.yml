# A small English bot with no logged calls, and no intent for yes or no.
recipe: default.v1
assistant_id: coach
language: en

pipeline:
  - name: rasa_components.SpeechTokenizer
  - name: rasa_components.ConceptTagger
  - name: FallbackClassifier
    threshold: 0.7

policies:
  - name: RulePolicy
  - name: MemoizationPolicy

importers:
  - name: rasa_components.Clarification
    # So every spoken city, extra and meal is in doubt, however well the model is trained, and no number is.
    wrong_values: {default: 100%, city: 0, extra: 0, meal: 0}
    tries: 2
