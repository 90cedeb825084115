version: "3.1"

# Most of the bot's training data is in data/media/train.jsonl, which config.yml names under `logs`.
nlu:
  - intent: saluer
    examples: |
      - bonjour
      - bonsoir
      - allô bonjour
      - salut
  - intent: reserver
    examples: |
      - je voudrais [réserver]{"entity": "command-tache", "value": "reservation"} un hôtel à [lyon](localisation-ville)
      - je cherche un hôtel
      - je veux [réserver]{"entity": "command-tache", "value": "reservation"}
  - intent: inform
    examples: |
      - à [dijon](localisation-ville)
      - [montpellier](localisation-ville)
      - le [douze mars]{"entity": "temps-date", "value": "12/03"}
      - [deux nuits]{"entity": "sejour-nbNuit", "value": "2"}
      - une [double](chambre-type)
  - intent: confirmer
    examples: |
      - [oui](reponse)
      - [d'accord]{"entity": "reponse", "value": "oui"}
  - intent: refuser
    examples: |
      - [non](reponse)
      - [non](reponse) à [nantes](localisation-ville)
  - intent: demander
    examples: |
      - quel est le [prix](objet)
      - est-ce qu'il y a une [piscine](hotel-services)
  - intent: annuler
    examples: |
      - je veux [annuler]{"entity": "command-tache", "value": "annulation"}
      - laissez tomber
  - intent: repeter
    examples: |
      - pardon
      - vous pouvez répéter
  - intent: remercier
    examples: |
      - merci
      - merci beaucoup
  - intent: au_revoir
    examples: |
      - au revoir
      - bonne journée
  - intent: hors_sujet
    examples: |
      - quel temps fait-il
      - je voudrais commander une pizza

  - lookup: localisation-ville
    examples: |
      - agen
      - aix-en-provence
      - ajaccio
      - albi
      - amiens
      - angers
      - angoulême
      - annecy
      - antibes
      - arcachon
      - arles
      - arras
      - auxerre
      - avignon
      - bastia
      - bayonne
      - beaune
      - belfort
      - besançon
      - béziers
      - biarritz
      - blois
      - bordeaux
      - bourges
      - brest
      - caen
      - calais
      - cannes
      - carcassonne
      - chambéry
      - chamonix
      - chartres
      - cherbourg
      - clermont-ferrand
      - colmar
      - deauville
      - dijon
      - dunkerque
      - grenoble
      - honfleur
      - la rochelle
      - le havre
      - le mans
      - lille
      - limoges
      - lorient
      - lourdes
      - lyon
      - marseille
      - menton
      - metz
      - montauban
      - montpellier
      - mulhouse
      - nancy
      - nantes
      - narbonne
      - nice
      - nîmes
      - niort
      - orléans
      - paris
      - pau
      - périgueux
      - perpignan
      - poitiers
      - quimper
      - reims
      - rennes
      - rouen
      - saint-étienne
      - saint-malo
      - sète
      - strasbourg
      - toulon
      - toulouse
      - tours
      - troyes
      - valence
      - vannes
      - versailles
      - vichy
