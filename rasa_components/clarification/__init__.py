"""`slu.clarify` in a Rasa dialogue.

The importer adds a last stage to the pipeline, a policy, and what they need in the domain. The stage
withholds a doubtful turn. The policy asks, and then rewinds both the turn and the question. The stage gives
the last answer the intent and entities of the withheld turn, so Rasa goes on from where that turn was heard.
"""
