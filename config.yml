recipe: default.v1
assistant_id: hotel
language: fr

pipeline:
  - name: rasa_components.SpeechTokenizer
  - name: rasa_components.ConceptTagger
    logs: data/media/train.jsonl
  - name: FallbackClassifier
    threshold: 0.5

policies:
  - name: RulePolicy

importers:
  - name: rasa_components.Clarification
