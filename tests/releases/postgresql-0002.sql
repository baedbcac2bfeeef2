-- The schema that revision 0002 made on PostgreSQL, as pg_dump gave it.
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
CREATE TABLE public.events (
    log_id text NOT NULL,
    version integer NOT NULL,
    body text NOT NULL,
    key text
);
CREATE TABLE public.logs (
    id text NOT NULL,
    version integer NOT NULL,
    deadline double precision,
    listing text,
    listed_at double precision
);
CREATE TABLE public.nodes (
    id text NOT NULL,
    alive_until double precision NOT NULL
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
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (log_id, version);
ALTER TABLE ONLY public.logs
    ADD CONSTRAINT logs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (log_id);
ALTER TABLE ONLY public.visitors
    ADD CONSTRAINT visitors_pkey PRIMARY KEY (name, node);
CREATE INDEX ix_aliases_expires ON public.aliases USING btree (expires);
CREATE UNIQUE INDEX ix_events_key ON public.events USING btree (log_id, key);
CREATE INDEX ix_logs_deadline ON public.logs USING btree (deadline);
CREATE INDEX ix_logs_listed_at ON public.logs USING btree (listed_at);
CREATE INDEX ix_visitors_node ON public.visitors USING btree (node);
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.archive
    ADD CONSTRAINT archive_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_log_id_fkey FOREIGN KEY (log_id) REFERENCES public.logs(id);
ALTER TABLE ONLY public.visitors
    ADD CONSTRAINT visitors_node_fkey FOREIGN KEY (node) REFERENCES public.nodes(id) ON DELETE CASCADE;
