"""Answers as people give them, written for these tests: sentence | answer | merged sentence."""
# ruff: noqa: E501

FRENCH = """
un hôtel à [mont pelé] pour deux nuits | montpellier | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | à montpellier | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | j'ai dit montpellier | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | non, je voulais dire à Montpellier | un hôtel à Montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | c'est montpellier | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | euh à euh montpellier s'il vous plaît | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | près de montpellier | un hôtel près de montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | la ville c'est montpellier | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | je voudrais aller à montpellier | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | montpellier pour trois nuits | un hôtel à montpellier pour trois nuits
un hôtel à [mont pelé] pour deux nuits | deux nuits à montpellier | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | montpellier dans l'hérault | un hôtel à montpellier dans l'hérault pour deux nuits
un hôtel à [mont pelé] pour deux nuits | pas mont pelé, montpellier | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | montpellier, pas mont pelé | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | à marseille, pardon, à montpellier | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | montpellier, montpellier ! | un hôtel à montpellier pour deux nuits
un hôtel à [mont pelé] pour deux nuits | je cherche un hôtel à montpellier pour deux nuits | je cherche un hôtel à montpellier pour deux nuits
un hôtel pas cher à [lion] ce soir | un hôtel à lyon | un hôtel pas cher à lyon ce soir
un train pour aller à [moment] demain | au Mans | un train pour aller au Mans demain
un billet pour [la roche elle] | La Rochelle. | un billet pour La Rochelle
où est l'a chambre [hyper barre] | la chambre de décompression | où est la chambre de décompression
je voudrais une chambre [non fumer] | non fumeur | je voudrais une chambre non fumeur
je voudrais une chambre [dent fleur] | non, non-fumeur | je voudrais une chambre non-fumeur
je cherche un restaurant [cher] à Nantes | pas cher | je cherche un restaurant pas cher à Nantes
je cherche un restaurant [cher] à Nantes | vraiment pas cher | je cherche un restaurant vraiment pas cher à Nantes
je cherche un restaurant [pacha] à Nantes | un restaurant qui ne soit pas cher | je cherche un restaurant qui ne soit pas cher à Nantes
je veux louer une voiture [minus cule] samedi | une petite voiture | je veux louer une petite voiture samedi
Réservez pour [de] personnes, s'il vous plaît. | Deux. | Réservez pour deux personnes, s'il vous plaît.
Réservez pour [de] personnes, s'il vous plaît. | Pour 12 personnes, merci. | Réservez pour 12 personnes, s'il vous plaît.
on reste [d'une] nuits | une nuit | on reste une nuit
un virement de [sans] euros à Paul | cent vingt euros | un virement de cent vingt euros à Paul
un virement de 200 € à [ma dame du pont] | deux cents euros à madame Dupont | un virement de 200 € à madame Dupont
envoie le dossier de Claire à [mare tine] avant midi | envoie-le à Martine | envoie le dossier de Claire à Martine avant midi
mets le carton rouge dans [le grognier] | mets ça dans le grenier | mets le carton rouge dans le grenier
je veux la chambre avec [bal con] | celle avec balcon | je veux la chambre avec balcon
J’aimerais un rendez-vous [mardis] à l’Hôpital Nord. | plutôt jeudi à l'hôpital | J’aimerais un rendez-vous jeudi à l’Hôpital Nord.
[Rézer vé] une table pour ce soir ! | réservez | Réservez une table pour ce soir !
Quel temps fait-il à [bord d'eau ?] | À Bordeaux. | Quel temps fait-il à Bordeaux ?
un gîte près d'[avis non] | Montpellier | un gîte près de Montpellier
un gîte près de [la vigne on] | Avignon | un gîte près d'Avignon
un gîte près de [la vigne on] | près d'Avignon | un gîte près d'Avignon
de Paris à [lit l] le 3 mai | de Paris à Lille | de Paris à Lille le 3 mai
de [par ici] à Lille le 3 mai | c'est de Paris | de Paris à Lille le 3 mai
du 3 mai au [si mes] | 6 mai | du 3 mai au 6 mai
un car de Saint-Malo à [cinq brie eux] | Saint-Brieuc | un car de Saint-Malo à Saint-Brieuc
joue [mère si] de Dadju | merci | joue merci de Dadju
j'ai mal à [l'et pôle] depuis hier | à l'épaule gauche | j'ai mal à l'épaule gauche depuis hier
il me faut du [dos lit crâne] et du sirop | du Doliprane | il me faut du Doliprane et du sirop
c'est au nom de [du rang] | je m'appelle Durand | c'est au nom de Durand
mon numéro est le 06 12 [trente] 56 78 | 34 | mon numéro est le 06 12 34 56 78
mon code est quatre [de] sept | quatre | mon code est quatre quatre sept
ajoute du [l'aid] à ma liste de courses | du lait sur ma liste | ajoute du lait sur ma liste de courses
je veux louer une voiture [des capotable] pour lundi | une auto décapotable | je veux louer une auto décapotable pour lundi
une pizza avec [des champs] | sans champignons | une pizza sans champignons
réveille-moi à [cette heure] demain | à 7 h 30 | réveille-moi à 7 h 30 demain
un hôtel à [] pour deux nuits | à Brest | un hôtel à Brest pour deux nuits
un hôtel à[] | Brest | un hôtel à Brest
[bla bla] | j'ai dit annulez ma commande | annulez ma commande
je veux un [le] billet | un billet | je veux un billet
je veux [anne hulé] ma commande | est-ce que vous pouvez annuler ma commande | est-ce que vous pouvez annuler ma commande
quand part le prochain bus pour [la gare d'eux lion] | à quelle heure part le prochain bus pour la gare de Lyon | à quelle heure part le prochain bus pour la gare de Lyon
je voudrais envoyer un colis en [allemand] par avion | en Allemagne | je voudrais envoyer un colis en Allemagne par avion
je voudrais envoyer un colis en [porte égale] par avion | au Portugal, pardon | je voudrais envoyer un colis au Portugal par avion
ma box ne [mars] plus depuis ce matin | elle ne marche plus | ma box ne marche plus depuis ce matin
je souhaite [réseau lié] mon abonnement | je veux résilier | je veux résilier mon abonnement
combien coûte un aller [sainte] pour Tours | un aller simple | combien coûte un aller simple pour Tours
deux places pour le concert de [Stroma est] samedi soir | le concert de Stromae | deux places pour le concert de Stromae samedi soir
une chambre double avec [vue sur la mère] | avec vue sur la mer, s'il vous plaît | une chambre double avec vue sur la mer
j'arrive le [douce] juillet et je repars le 15 | le 12 juillet | j'arrive le 12 juillet et je repars le 15
j'arrive le 12 juillet et je repars le [quinte] | le 15 juillet | j'arrive le 12 juillet et je repars le 15 juillet
j'arrive le [douce] juillet | non non, le douze août | j'arrive le douze août
appelle [maman] sur son portable | non, Manon | appelle Manon sur son portable
augmente le chauffage dans la [sale de bains] de deux degrés | salle de bains | augmente le chauffage dans la salle de bains de deux degrés
je cherche un restaurant [chez noix] dans le centre | je vous ai dit un restaurant chinois | je cherche un restaurant chinois dans le centre
il y a une [fuite dos] chez moi | une fuite d'eau dans la cuisine | il y a une fuite d'eau dans la cuisine chez moi
un billet de train pour [quand] mardi prochain | c'est pour Caen | un billet de train pour Caen mardi prochain
est-ce que la piscine est [où verte] le dimanche | ouverte | est-ce que la piscine est ouverte le dimanche
est-ce que la piscine est [où verte] le dimanche | est-ce qu'elle est ouverte | est-ce que la piscine est ouverte le dimanche
je veux un hôtel à [mont pelé] pour deux nuits | trouvez-moi un logement à Montpellier pour deux nuits | trouvez-moi un logement à Montpellier pour deux nuits
je veux un hôtel à [mont pelé] pour deux nuits | l'hôtel est à Montpellier | je veux un hôtel à Montpellier pour deux nuits
je veux un hôtel à [mont pelé] pour deux nuits | Montpellier j'ai dit | je veux un hôtel à Montpellier pour deux nuits
je veux un hôtel à [mont pelé] pour deux nuits | à Montpellier pour 2 nuits | je veux un hôtel à Montpellier pour deux nuits
je veux un hôtel à [xxx] pour deux nuits | Aix-en-Provence | je veux un hôtel à Aix-en-Provence pour deux nuits
je veux un hôtel à [xxx] pour deux nuits | Nuits-Saint-Georges | je veux un hôtel à Nuits-Saint-Georges pour deux nuits
une table pour [xxx] à vingt heures | vingt personnes | une table pour vingt personnes à vingt heures
rappelle-moi de [xxx] demain matin | sortir les poubelles | rappelle-moi de sortir les poubelles demain matin
rappelle-moi de [xxx] demain matin | d'appeler le dentiste | rappelle-moi d'appeler le dentiste demain matin
je voudrais une chambre [xxx] pour ce soir | avec un grand lit | je voudrais une chambre avec un grand lit pour ce soir
je voudrais un [xxx] pour ce soir | une suite | je voudrais une suite pour ce soir
du lundi au [xxx] | vendredi | du lundi au vendredi
du lundi au [xxx] | vendredi matin | du lundi au vendredi matin
deux adultes et [xxx] | deux enfants | deux adultes et deux enfants
[xxx] et deux enfants | trois adultes | trois adultes et deux enfants
pour [xxx] et deux enfants | deux adultes | pour deux adultes et deux enfants
une chambre pour deux personnes pour [xxx] | pour trois nuits | une chambre pour deux personnes pour trois nuits
une chambre pour deux personnes [xxx] | pour trois nuits | une chambre pour deux personnes pour trois nuits
un hôtel à Paris [xxx] | à 100 euros | un hôtel à Paris à 100 euros
un hôtel [xxx] à Paris | à 100 euros | un hôtel à 100 euros à Paris
je voudrais un vol pour [mars aïe] vendredi | Marseille, M A R S E I L L E | je voudrais un vol pour Marseille vendredi
je voudrais un vol pour [mars aïe] vendredi | M A R S E I L L E | je voudrais un vol pour M A R S E I L L E vendredi
je voudrais un vol pour [mars aïe] vendredi | j'ai dit : « Marseille » | je voudrais un vol pour Marseille vendredi
il faut changer le [car buvard] de la tondeuse | je parle du carburateur | il faut changer le carburateur de la tondeuse
quelle est la capitale du [mon goal] | de la Mongolie | quelle est la capitale de la Mongolie
un hôtel à [xxx] demain | pas Lyon, Dijon | un hôtel à Dijon demain
un hôtel à [xxx] demain | pas à lyon à dijon | un hôtel à dijon demain
un hôtel à [xxx] demain | non, pas La Rochelle mais Dijon | un hôtel à Dijon demain
un hôtel à [xxx] demain | à Dijon et non à Lyon | un hôtel à Dijon demain
un hôtel à [xxx] demain | à Dijon plutôt qu'à Lyon | un hôtel à Dijon demain
un hôtel à [xxx] demain | Lyon non Dijon | un hôtel à Dijon demain
un hôtel pour [xxx] demain | trois nuits pas deux nuits | un hôtel pour trois nuits demain
un hôtel [xxx] demain | pas cher mais propre | un hôtel pas cher mais propre demain
un hôtel [xxx] demain | calme, pas loin | un hôtel calme, pas loin demain
appelle [xxx] demain | Ben Dupont | appelle Ben Dupont demain
un hôtel à [xxx] demain | je ne sais pas, Lyon | un hôtel à Lyon demain
"""

ENGLISH = """
book a flight to [bossed on] tomorrow | Boston | book a flight to Boston tomorrow
book a flight to [bossed on] tomorrow | to Boston please | book a flight to Boston tomorrow
book a flight to [bossed on] tomorrow | I said Boston | book a flight to Boston tomorrow
book a flight to [bossed on] tomorrow | No, no, I meant, um, Boston. Thanks! | book a flight to Boston tomorrow
book a flight to [bossed on] tomorrow | it's Boston | book a flight to Boston tomorrow
book a flight to [bossed on] tomorrow | the destination is Boston | book a flight to Boston tomorrow
book a flight to [bossed on] tomorrow | I want to go to Boston | book a flight to Boston tomorrow
book a flight to [bossed on] tomorrow | from Boston | book a flight from Boston tomorrow
book a flight to [bossed on] tomorrow | Boston is what I said | book a flight to Boston tomorrow
book a flight to [Austin] tomorrow | not Austin but Boston | book a flight to Boston tomorrow
book a flight to [Austin] tomorrow | Boston instead of Austin | book a flight to Boston tomorrow
book a flight to [Austin] tomorrow | Houston, I mean Boston | book a flight to Boston tomorrow
book a flight to [Austin] tomorrow | yes, Austin | book a flight to Austin tomorrow
book a flight to [bossed on] tomorrow | I need to book a flight to Boston tomorrow | I need to book a flight to Boston tomorrow
book a flight to [bossed on] tomorrow | not Austin, Boston | book a flight to Boston tomorrow
book a flight to [bossed on] tomorrow | not austin boston | book a flight to boston tomorrow
book a flight to [xxx] tomorrow | Boston not Denver | book a flight to Boston tomorrow
book a flight to [xxx] tomorrow | not New York but San Diego | book a flight to San Diego tomorrow
book a flight to [xxx] tomorrow | to Boston instead of Denver | book a flight to Boston tomorrow
transfer [xxx] dollars to savings | fifty not fifteen | transfer fifty dollars to savings
my problem is [xxx] | wifi not working | my problem is wifi not working
a holiday in [borrow borrow] | Bora Bora | a holiday in Bora Bora
I need a cab to [the hair port] at six | a taxi to the airport | I need a taxi to the airport at six
I want a [sheep] hotel in Leeds | a hotel that is cheap | I want a hotel that is cheap in Leeds
I want a [sheep] hotel in Leeds | a cheap one | I want a cheap hotel in Leeds
I want a [sheep] hotel in Leeds | An expensive hotel. | I want an expensive hotel in Leeds
I want a [sheep] hotel in Leeds | inexpensive | I want an inexpensive hotel in Leeds
I’d like a [trouble] room for Friday. | a double bedroom | I’d like a double bedroom for Friday.
put the red box in [the a tick] | put it in the attic | put the red box in the attic
send the March invoice to [and drew] today | send it to Andrew | send the March invoice to Andrew today
book a table for four at [heaven] tonight | a table at seven | book a table for four at seven tonight
a table for [ate] people at noon | make it eight | a table for eight people at noon
a table for [ate] people at noon | Eight people. | a table for eight people at noon
wake me at [heaven] tomorrow | 7 p.m. | wake me at 7 p.m. tomorrow
transfer [fifteen] dollars to savings | fifty, not fifteen | transfer fifty dollars to savings
transfer [fifteen] dollars to savings | $50 | transfer $50 to savings
play [tank you] by Dido | Thank You | play Thank You by Dido
play [police please me] by the Beatles | Please Please Me | play Please Please Me by the Beatles
a burger with [know onions] and fries | no onions | a burger with no onions and fries
a burger with [bunions] and fries | with no onions | a burger with no onions and fries
tell Sam [its reigning] | it's raining | tell Sam it's raining
call [Jon]'s office | Joan | call Joan's office
What's the weather in [new yolk], please? | New York. | What's the weather in New York, please?
[Council] my order. | cancel | Cancel my order.
it's under the name [smit] | my name is Smith | it's under the name Smith
I need a refill of [a mock see cillin] for my son | amoxicillin, 500 mg | I need a refill of amoxicillin, 500 mg for my son
a book about [see plus] for beginners | C++ | a book about C++ for beginners
a book about [see sharp] for beginners | about C# | a book about C# for beginners
from New York to [new our lens] | New Orleans | from New York to New Orleans
from May 3 to [me sick] | May 6 | from May 3 to May 6
two adults and [too] children | two | two adults and two children
turn off the [chicken] lights | the lights in the kitchen | turn off the lights in the kitchen
move my meeting on [chews day] to Friday | the one on Tuesday | move my meeting on Tuesday to Friday
how do I get to the super market on [mane] street | the supermarket on Main Street | how do I get to the supermarket on Main street
from [leads] to York on the 21st | Leeds to York on the twenty first | from Leeds to York on the 21st
remind me to [by milk] at 5 | to buy milk and eggs | remind me to buy milk and eggs at 5
set a timer for [] minutes | ten minutes | set a timer for ten minutes
is there a pharmacy [near buy] | is there a drugstore nearby | is there a drugstore nearby
I'd like to pay my [electric city] bill | my electricity bill | I'd like to pay my electricity bill
how long does it take to get to [read in] by train | to Reading, sorry | how long does it take to get to Reading by train
add [flower] and sugar to my list | no, flour | add flour and sugar to my list
add milk and [xxx] to my list | bread and butter | add milk and bread and butter to my list
my order number is [for] five six | four five six | my order number is four five six
I need a room from the 3rd to the [ate] of May | the eighth | I need a room from the 3rd to the eighth of May
I need a room from the 3rd to the [ate] of May | until the 8th of June | I need a room from the 3rd until the 8th of June
find me an [in the in] restaurant in the north | Chinese | find me a Chinese restaurant in the north
find me a cheap restaurant in the [nor] | in the north of town | find me a cheap restaurant in the north of town
find me a cheap restaurant in the [nor] | I want one in the north | find me a cheap restaurant in the north
find me a cheap restaurant in the [nor] | I'm looking for somewhere in the north | find me a cheap restaurant in the north
my laptop won't [chart] since the update | it won't charge | my laptop won't charge since the update
schedule a call with [pre yeah] at 3 on Monday | with Priya at 3 | schedule a call with Priya at 3 on Monday
schedule a call with [pre yeah] at 3 on Monday | her name is Priya | schedule a call with Priya at 3 on Monday
schedule a call with [pre yeah] at 3 on Monday | set up a meeting with Priya at 3 on Monday | set up a meeting with Priya at 3 on Monday
where is the [hyper bear ick] chamber | the decompression chamber | where is the decompression chamber
where is the [hyper bear ick] chamber | the chamber for decompression | where is the chamber for decompression
we need [xxx] for the wounded | I said we need more bandages | we need more bandages for the wounded
do you have this shirt in [xxx] | yeah uh in a size medium | do you have this shirt in a size medium
I want to fly from Denver to [xxx] on Friday | Seattle on Saturday | I want to fly from Denver to Seattle on Saturday
I want to fly from Denver to [xxx] on Friday | Seattle on the west coast | I want to fly from Denver to Seattle on the west coast on Friday
two large pizzas and a [xxx] | a large Coke | two large pizzas and a large Coke
two large pizzas and a [xxx] | large Coke | two large pizzas and a large Coke
I am allergic to [pea nets] | peanuts, you know | I am allergic to peanuts
from Monday to [xxx] | Friday morning | from Monday to Friday morning
from 3 March to [xxx] | 9 April | from 3 March to 9 April
I arrive before the [ate] of May | after the 8th | I arrive after the 8th of May
a room for [xxx] for two nights | two people | a room for two people for two nights
a room for two people for [xxx] | two nights | a room for two people for two nights
a room for two people for [xxx] | for two nights | a room for two people for two nights
reserve a room at the [hill ton] for Monday | the word was Hilton | reserve a room at the Hilton for Monday
reserve a room at the [hill ton] for Monday | let me repeat that, the the Hilton | reserve a room at the Hilton for Monday
reserve a room at the [hill ton] for Monday | I didn't say hill ton, I said Hilton | reserve a room at the Hilton for Monday
my number is five five five [xxx] one two | oh nine | my number is five five five oh nine one two
tell Sam [xxx] | the train is late | tell Sam the train is late
"""

CASES = [
    (language, *line.split(" | "))
    for language, lines in (("fr", FRENCH), ("en", ENGLISH))
    for line in lines.strip().splitlines()
]
