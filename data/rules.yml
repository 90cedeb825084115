version: "3.1"

rules:
  - rule: greet
    steps:
      - intent: saluer
      - action: utter_saluer

  - rule: start a booking, or take a correction to it
    condition:
      - active_loop: null
    steps:
      - or:
          - intent: reserver
          - intent: inform
      - action: reservation
      - active_loop: reservation

  - rule: read the booking back
    condition:
      - active_loop: reservation
    steps:
      - action: reservation
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_recapituler

  # Restarting empties the slots, so that the next booking starts afresh.
  - rule: book
    steps:
      - action: utter_recapituler
      - intent: confirmer
      - action: utter_reserve
      - action: action_restart

  - rule: ask what to correct
    steps:
      - action: utter_recapituler
      - intent: refuser
      - action: utter_corriger

  - rule: give up the booking
    steps:
      - intent: annuler
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_annule
      - action: action_restart

  - rule: answer a question
    steps:
      - intent: demander
      - action: utter_renseigner

  - rule: say again what it is for
    steps:
      - intent: repeter
      - action: utter_repeter

  - rule: be thanked
    steps:
      - intent: remercier
      - action: utter_de_rien

  - rule: say goodbye
    steps:
      - intent: au_revoir
      - action: utter_au_revoir

  - rule: say that it was not understood
    steps:
      - or:
          - intent: nlu_fallback
          - intent: hors_sujet
      - action: utter_default
