-- The default tolerances. The report first makes the table `tolerance` (slowness, peers, fading, max_age), with NULL for a default.

UPDATE tolerance SET slowness = coalesce(slowness, 0.03), peers = max(coalesce(peers, 4), 3), fading = coalesce(fading, 0.1);
