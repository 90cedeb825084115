version: "3.1"

intents:
  - annuler: {use_entities: []}
  - au_revoir: {use_entities: []}
  - confirmer: {use_entities: []}
  - demander: {use_entities: []}
  - hors_sujet: {use_entities: []}
  - inform: {use_entities: []}
  - refuser: {use_entities: []}
  - remercier: {use_entities: []}
  - repeter: {use_entities: []}
  - reserver: {use_entities: []}
  - saluer: {use_entities: []}

entities:
  - chambre-equipement
  - chambre-fumeur
  - chambre-type
  - command-tache
  - comparatif-paiement
  - hotel-etoile
  - hotel-marque
  - hotel-parking
  - hotel-services
  - localisation-distanceRelative
  - localisation-lieuRelatif
  - localisation-ville
  - nom-client
  - nombre-chambre
  - objet
  - paiement-monnaie
  - paiement-montant-entier
  - reponse
  - sejour-nbAdulte
  - sejour-nbEnfant
  - sejour-nbNuit
  - sejour-nbPersonne
  - temps-date
  - temps-heure
  - temps-jour-semaine
  - temps-mois

slots:
  ville:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: localisation-ville}]
  date:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: temps-date}]
  nuits:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: sejour-nbNuit}]
  chambre:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: chambre-type}]
  nom:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: nom-client}]

forms:
  reservation:
    required_slots: [ville, date, nuits, chambre, nom]

responses:
  utter_saluer:
    - text: Bonjour, que puis-je faire pour vous ?
  utter_ask_ville:
    - text: Dans quelle ville cherchez-vous un hôtel ?
  utter_ask_date:
    - text: Quel jour arrivez-vous ?
  utter_ask_nuits:
    - text: Pour combien de nuits ?
  utter_ask_chambre:
    - text: Quel type de chambre souhaitez-vous ?
  utter_ask_nom:
    - text: À quel nom ?
  utter_recapituler:
    - text: "Une chambre {chambre} à {ville}, {nuits} nuit(s) à partir du {date}, au nom de {nom}. C'est bien ça ?"
  utter_reserve:
    - text: C'est noté. Puis-je faire autre chose pour vous ?
  utter_corriger:
    - text: Dites-moi ce qu'il faut changer.
  utter_renseigner:
    - text: L'hôtel vous donnera ce renseignement, je ne prends que les réservations.
  utter_annule:
    - text: Entendu, je ne réserve rien.
  utter_repeter:
    - text: Je prends votre réservation d'hôtel.
  utter_de_rien:
    - text: Je vous en prie.
  utter_au_revoir:
    - text: Au revoir, et bonne journée.
  utter_default:
    - text: Pardon, je n'ai pas compris.

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
