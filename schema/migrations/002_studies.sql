-- Format 2: groups of devices, conditions, the PCI tree, and what NVML knows of a card.

-- A host's sockets, root ports, switches, GPUs and network cards.
CREATE TABLE part (
    host        INTEGER NOT NULL REFERENCES host,
    number      INTEGER NOT NULL,
    parent      INTEGER,
    kind        TEXT NOT NULL,
    name        TEXT,
    pci_address TEXT,
    socket      INTEGER,
    numa_node   INTEGER,
    cores       INTEGER,
    link_gbs    REAL,
    PRIMARY KEY (host, number)
) WITHOUT ROWID;

ALTER TABLE device ADD COLUMN switch TEXT;
ALTER TABLE device ADD COLUMN root_port TEXT;
ALTER TABLE device ADD COLUMN socket INTEGER;
ALTER TABLE device ADD COLUMN service_record TEXT; -- JSON
-- The best that any case saw under load.
ALTER TABLE device ADD COLUMN loaded_generation INTEGER;
ALTER TABLE device ADD COLUMN loaded_width INTEGER;

-- Those not at their default: equal for the same conditions, whichever release wrote them.
ALTER TABLE setup ADD COLUMN changed_conditions TEXT NOT NULL DEFAULT '{}';

-- Equal for the same devices in the same roles; 0 for one device by itself.
ALTER TABLE result ADD COLUMN party INTEGER NOT NULL DEFAULT 0;
ALTER TABLE result ADD COLUMN facts TEXT;
ALTER TABLE result ADD COLUMN link_bytes REAL;
UPDATE result SET link_bytes = (
    SELECT json_extract(params, '$.size') FROM setup
    WHERE id = result.setup AND benchmark = 'transfer' AND json_extract(params, '$.direction') <> 'd2d')
WHERE status = 'ok';

DROP INDEX result_by_piece;
CREATE INDEX result_by_piece ON result (device, case_digest, repeat, group_size, slot, party, superseded);
