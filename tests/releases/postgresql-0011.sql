-- The schema that revision 0011 made on PostgreSQL, as pg_dump gave it.
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.aliases (
    name text NOT NULL,
    log_id text NOT NULL,
    expires double precision NOT NULL
);
CREATE TABLE public.archive (
    log_id text NOT NULL,
    part integer NOT NULL,
    number integer NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.blocks (
    player_id text NOT NULL,
    blocked_player_id text NOT NULL,
    id text NOT NULL,
    blocked_at double precision NOT NULL
);
CREATE TABLE public.concours_erasures (
    log_id text NOT NULL,
    team integer NOT NULL
);
CREATE TABLE public.concours_members (
    player_id text NOT NULL,
    log_id text NOT NULL,
    team integer NOT NULL,
    joined_at double precision NOT NULL
);
CREATE TABLE public.concours_tables (
    log_id text NOT NULL
);
CREATE TABLE public.daily_attempts (
    player_id text NOT NULL,
    day integer NOT NULL,
    game text NOT NULL,
    log_id text NOT NULL,
    finish_by double precision NOT NULL
);
CREATE TABLE public.daily_deals (
    day integer NOT NULL,
    game text NOT NULL,
    secret text NOT NULL,
    expert text,
    expert_begun_at double precision NOT NULL
);
CREATE TABLE public.device_links (
    player_id text NOT NULL,
    kind text NOT NULL,
    token text NOT NULL,
    created_at double precision NOT NULL,
    used_by text
);
CREATE TABLE public.devices (
    id text NOT NULL,
    player_id text NOT NULL,
    token text NOT NULL,
    created_at double precision NOT NULL,
    seen_at double precision NOT NULL,
    label text
);
CREATE TABLE public.erasures (
    id text NOT NULL,
    token text NOT NULL,
    asked_at double precision NOT NULL
);
CREATE TABLE public.events (
    log_id text NOT NULL,
    version integer NOT NULL,
    body text NOT NULL,
    key text
);
CREATE TABLE public.handovers (
    id text NOT NULL,
    log_id text NOT NULL,
    player_id text NOT NULL,
    device text,
    former text,
    sat_at double precision NOT NULL,
    created_at double precision NOT NULL
);
CREATE TABLE public.kept_sheets (
    player_id text NOT NULL,
    log_id text NOT NULL,
    kept_at double precision NOT NULL
);
CREATE TABLE public.logs (
    id text NOT NULL,
    version integer NOT NULL,
    deadline double precision,
    listing text,
    listed_at double precision
);
CREATE TABLE public.matches (
    log_id text NOT NULL,
    number integer NOT NULL,
    ended_at double precision NOT NULL,
    format text NOT NULL,
    rules text NOT NULL,
    seats text NOT NULL,
    deals integer NOT NULL,
    ns integer NOT NULL,
    ew integer NOT NULL,
    winner text
);
CREATE TABLE public.nodes (
    id text NOT NULL,
    alive_until double precision NOT NULL
);
CREATE TABLE public.own_deals (
    log_id text NOT NULL,
    number integer NOT NULL,
    deal integer NOT NULL,
    seat text NOT NULL,
    player_id text NOT NULL,
    game text NOT NULL,
    ended_at double precision NOT NULL,
    places text NOT NULL,
    took text,
    coinched boolean NOT NULL,
    made boolean,
    bidding double precision,
    attack double precision,
    defence double precision,
    review_at double precision,
    tries integer NOT NULL
);
CREATE TABLE public.played (
    log_id text NOT NULL,
    number integer NOT NULL,
    seat text NOT NULL,
    player_id text NOT NULL,
    ended_at double precision NOT NULL,
    left_early boolean,
    noted_at double precision
);
CREATE TABLE public.players (
    id text NOT NULL,
    name text,
    face text,
    created_at double precision NOT NULL,
    banned_at double precision
);
CREATE TABLE public.puzzles (
    id text NOT NULL,
    player_id text NOT NULL,
    log_id text NOT NULL,
    number integer NOT NULL,
    deal integer NOT NULL,
    body text NOT NULL,
    due_at double precision,
    attempts integer NOT NULL,
    last_answer text
);
CREATE TABLE public.queue (
    player_id text NOT NULL,
    id text NOT NULL,
    preset text NOT NULL,
    strength double precision NOT NULL,
    party text NOT NULL,
    code text,
    since double precision,
    bots_since double precision,
    here_until double precision,
    beat integer NOT NULL,
    log_id text,
    card text
);
CREATE TABLE public.rating_changes (
    log_id text NOT NULL,
    number integer NOT NULL,
    seat text NOT NULL,
    player_id text NOT NULL,
    outcome text NOT NULL,
    game text NOT NULL,
    length double precision NOT NULL,
    bots text NOT NULL,
    due_at double precision,
    rating integer,
    change integer
);
CREATE TABLE public.ratings (
    player_id text NOT NULL,
    game text NOT NULL,
    mu double precision NOT NULL,
    sigma double precision NOT NULL,
    matches integer NOT NULL,
    stage integer NOT NULL,
    listed boolean NOT NULL
);
CREATE TABLE public.share_tables (
    log_id text NOT NULL,
    share_log_id text NOT NULL
);
CREATE TABLE public.shares (
    player_id text NOT NULL,
    deal text NOT NULL,
    log_id text NOT NULL,
    shared_at double precision NOT NULL
);
CREATE TABLE public.sheet_tokens (
    token text NOT NULL,
    device text NOT NULL,
    writers_token text NOT NULL
);
CREATE TABLE public.sittings (
    player_id text NOT NULL,
    log_id text NOT NULL,
    sat_at double precision NOT NULL,
    hidden_at double precision
);
CREATE TABLE public.snapshots (
    log_id text NOT NULL,
    version integer NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.visitors (
    name text NOT NULL,
    node text NOT NULL,
    connected boolean NOT NULL
);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.archive
    ADD CONSTRAINT archive_pkey PRIMARY KEY (log_id, part, number);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (player_id, blocked_player_id);
ALTER TABLE ONLY public.concours_erasures
    ADD CONSTRAINT concours_erasures_pkey PRIMARY KEY (log_id, team);
ALTER TABLE ONLY public.concours_members
    ADD CONSTRAINT concours_members_pkey PRIMARY KEY (player_id, log_id);
ALTER TABLE ONLY public.concours_tables
    ADD CONSTRAINT concours_tables_pkey PRIMARY KEY (log_id);
ALTER TABLE ONLY public.daily_attempts
    ADD CONSTRAINT daily_attempts_pkey PRIMARY KEY (player_id, day, game);
ALTER TABLE ONLY public.daily_deals
    ADD CONSTRAINT daily_deals_pkey PRIMARY KEY (day, game);
ALTER TABLE ONLY public.device_links
    ADD CONSTRAINT device_links_pkey PRIMARY KEY (player_id, kind);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (log_id, version);
ALTER TABLE ONLY public.handovers
    ADD CONSTRAINT handovers_pkey PRIMARY KEY (id, log_id);
ALTER TABLE ONLY public.kept_sheets
    ADD CONSTRAINT kept_sheets_pkey PRIMARY KEY (player_id, log_id);
ALTER TABLE ONLY public.logs
    ADD CONSTRAINT logs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (log_id, number);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.own_deals
    ADD CONSTRAINT own_deals_pkey PRIMARY KEY (log_id, number, deal, seat);
ALTER TABLE ONLY public.played
    ADD CONSTRAINT played_pkey PRIMARY KEY (log_id, number, seat, player_id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT puzzles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY public.rating_changes
    ADD CONSTRAINT rating_changes_pkey PRIMARY KEY (log_id, number, seat);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player_id, game);
ALTER TABLE ONLY public.share_tables
    ADD CONSTRAINT share_tables_pkey PRIMARY KEY (log_id);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_pkey PRIMARY KEY (player_id, deal);
ALTER TABLE ONLY public.sheet_tokens
    ADD CONSTRAINT sheet_tokens_pkey PRIMARY KEY (token);
ALTER TABLE ONLY public.sittings
    ADD CONSTRAINT sittings_pkey PRIMARY KEY (player_id, log_id);
ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (log_id);
ALTER TABLE ONLY public.visitors
    ADD CONSTRAINT visitors_pkey PRIMARY KEY (name, node);
CREATE INDEX ix_aliases_expires ON public.aliases USING btree (expires);
CREATE INDEX ix_blocks_blocked_player_id ON public.blocks USING btree (blocked_player_id);
CREATE INDEX ix_concours_members_log_id ON public.concours_members USING btree (log_id);
CREATE INDEX ix_daily_attempts_day ON public.daily_attempts USING btree (day, game);
CREATE UNIQUE INDEX ix_daily_attempts_log_id ON public.daily_attempts USING btree (log_id);
CREATE UNIQUE INDEX ix_device_links_token ON public.device_links USING btree (token);
CREATE INDEX ix_devices_player_id ON public.devices USING btree (player_id);
CREATE UNIQUE INDEX ix_devices_token ON public.devices USING btree (token);
CREATE UNIQUE INDEX ix_events_key ON public.events USING btree (log_id, key);
CREATE INDEX ix_handovers_log_id ON public.handovers USING btree (log_id);
CREATE INDEX ix_handovers_player_id ON public.handovers USING btree (player_id);
CREATE INDEX ix_kept_sheets_log_id ON public.kept_sheets USING btree (log_id);
CREATE INDEX ix_logs_deadline ON public.logs USING btree (deadline);
CREATE INDEX ix_logs_listed_at ON public.logs USING btree (listed_at);
CREATE INDEX ix_own_deals_latest ON public.own_deals USING btree (player_id, game, ended_at);
CREATE INDEX ix_own_deals_waiting ON public.own_deals USING btree (ended_at) WHERE (review_at IS NOT NULL);
CREATE INDEX ix_played_latest ON public.played USING btree (player_id, ended_at, log_id, number);
CREATE INDEX ix_played_unnoted ON public.played USING btree (ended_at) WHERE (noted_at IS NULL);
CREATE INDEX ix_puzzles_due ON public.puzzles USING btree (player_id, due_at);
CREATE INDEX ix_puzzles_log_id ON public.puzzles USING btree (log_id);
CREATE INDEX ix_queue_code ON public.queue USING btree (code);
CREATE INDEX ix_queue_here_until ON public.queue USING btree (here_until);
CREATE UNIQUE INDEX ix_queue_id ON public.queue USING btree (id);
CREATE INDEX ix_queue_log_id ON public.queue USING btree (log_id);
CREATE INDEX ix_queue_party ON public.queue USING btree (party);
CREATE INDEX ix_rating_changes_due_at ON public.rating_changes USING btree (due_at);
CREATE INDEX ix_rating_changes_player_id ON public.rating_changes USING btree (player_id);
CREATE INDEX ix_ratings_leaders ON public.ratings USING btree (game, listed, stage, mu);
CREATE INDEX ix_share_tables_share_log_id ON public.share_tables USING btree (share_log_id);
CREATE INDEX ix_shares_latest ON public.shares USING btree (player_id, shared_at);
CREATE UNIQUE INDEX ix_shares_log_id ON public.shares USING btree (log_id);
CREATE INDEX ix_sheet_tokens_device ON public.sheet_tokens USING btree (device);
CREATE INDEX ix_sittings_latest ON public.sittings USING btree (player_id, sat_at);
CREATE INDEX ix_sittings_log_id ON public.sittings USING btree (log_id);
CREATE INDEX ix_visitors_node ON public.visitors USING btree (node);
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.archive
    ADD CONSTRAINT archive_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_blocked_player_id_fkey FOREIGN KEY (blocked_player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.concours_members
    ADD CONSTRAINT concours_members_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.concours_members
    ADD CONSTRAINT concours_members_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.daily_attempts
    ADD CONSTRAINT daily_attempts_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.device_links
    ADD CONSTRAINT device_links_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.handovers
    ADD CONSTRAINT handovers_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.kept_sheets
    ADD CONSTRAINT kept_sheets_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.kept_sheets
    ADD CONSTRAINT kept_sheets_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.own_deals
    ADD CONSTRAINT own_deals_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.own_deals
    ADD CONSTRAINT own_deals_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.played
    ADD CONSTRAINT played_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT puzzles_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT puzzles_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rating_changes
    ADD CONSTRAINT rating_changes_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.share_tables
    ADD CONSTRAINT share_tables_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.share_tables
    ADD CONSTRAINT share_tables_share_log_id_fkey FOREIGN KEY (share_log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sheet_tokens
    ADD CONSTRAINT sheet_tokens_device_fkey FOREIGN KEY (device) REFERENCES public.devices(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sittings
    ADD CONSTRAINT sittings_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.visitors
    ADD CONSTRAINT visitors_node_fkey FOREIGN KEY (node) REFERENCES public.nodes(id) ON DELETE CASCADE;
