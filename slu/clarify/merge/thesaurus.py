"""Everyday synonyms, for a bot that lists none. The paper takes them from WordNet."""

from slu.text import base_language

_GROUPS = {
    "fr": """veux voudrais aimerais souhaite désire, chercher trouver rechercher, cherche trouve recherche,
        réserver retenir louer prendre, acheter commander, achète commande, payer régler, annuler supprimer
        effacer enlever retirer, annule supprime efface enlève retire, changer modifier, change modifie,
        appeler téléphoner contacter joindre, appelle téléphone contacte, envoyer expédier transmettre,
        envoie expédie transmets, montrer afficher indiquer, montre affiche indique, commencer démarrer
        lancer, joue mets lance passe, arrêter stopper couper éteindre, arrête stoppe coupe éteins, aller
        partir rendre, baisse diminue réduis, monte augmente, voiture auto véhicule bagnole, vélo
        bicyclette, vol avion, billet ticket place, trajet voyage itinéraire, maison domicile, logement
        hébergement hôtel, appartement appart, chambre pièce, restaurant resto, magasin boutique, ville
        commune, rue avenue, quartier secteur coin, travail boulot bureau, médecin docteur, réunion
        rencontre, message sms texto, courriel mail mél, portable mobile, chanson morceau titre, film vidéo,
        photo image, livre bouquin, lumière lampe éclairage, lumières lampes, alarme réveil, agenda
        calendrier, prix tarif coût, facture note addition, virement transfert, colis paquet, problème souci
        panne, nuit nuitée, nuits nuitées, jour journée, jours journées, an année, ans années, soir soirée,
        matin matinée, personnes adultes gens, enfants gamins, mère maman, père papa, femme épouse, mari
        époux, ami copain, près proche, prochain suivant, dernier précédent""",
    "en": """want need like, find search locate, book reserve, booking reservation, buy purchase order,
        cancel delete remove erase, change modify amend move, call phone ring dial contact, send forward,
        show display list, start begin launch, stop end halt, go travel head, leave depart, leaving
        departing, arrive come, arriving coming, fix repair, lower reduce decrease, raise increase, get
        fetch bring, car vehicle automobile, taxi cab ride, bike bicycle, flight plane, ticket seat, tickets
        seats, trip journey, house home, hotel accommodation, apartment flat, room bedroom, rooms bedrooms,
        restaurant place, food cuisine meal, shop store, city town, street road, area part district, centre
        downtown middle, work office job, doctor physician, meeting appointment, message text, mobile
        cellphone, song track tune, film movie, photo picture image, light lamp, lights lamps, calendar
        schedule diary, price cost rate fare, bill invoice, transfer payment, parcel package, problem issue
        trouble, night evening, people persons guests adults, children kids, child kid, mother mom mum,
        father dad, near close nearby, next following, last previous, cheap inexpensive, expensive pricey,
        big large, small little, fast quick""",
}


def common_synonyms(language: str) -> dict[str, list[str]]:
    groups = map(str.split, filter(None, _GROUPS.get(base_language(language), "").split(",")))
    return {name: others for name, *others in groups}
