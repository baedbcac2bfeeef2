"""The language of regular partners, which the bots, the coach and the pages all read from here.

`custom` has the bids, and `signals` the calls in the play. No rule binds either, so whoever reads them does so softly.
"""
