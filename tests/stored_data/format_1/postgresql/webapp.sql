SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE public.access_key_agents (
    key_id uuid NOT NULL,
    agent_id uuid NOT NULL
);
CREATE TABLE public.access_key_tools (
    key_id uuid NOT NULL,
    tool_id uuid NOT NULL
);
CREATE TABLE public.access_keys (
    id uuid NOT NULL,
    owner_id uuid NOT NULL,
    name character varying(100) NOT NULL,
    key_hash character varying(64) NOT NULL,
    prefix character varying(12) NOT NULL,
    calls_per_minute integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.custom_agent_tools (
    agent_id uuid NOT NULL,
    tool_id uuid NOT NULL
);
CREATE TABLE public.custom_agents (
    id uuid NOT NULL,
    owner_id uuid NOT NULL,
    name character varying(100) NOT NULL,
    description text NOT NULL,
    instructions text NOT NULL,
    namespace character varying(100) NOT NULL,
    model character varying(200),
    cpu_request character varying(30) NOT NULL,
    cpu_limit character varying(30),
    memory_request character varying(30) NOT NULL,
    memory_limit character varying(30),
    settings_digest character varying(64) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE public.external_data_tools (
    id uuid NOT NULL,
    name character varying(100) NOT NULL,
    description text NOT NULL,
    url character varying(500) NOT NULL,
    method character varying(10) NOT NULL,
    auth_type character varying(20) NOT NULL,
    search_text text NOT NULL,
    tool_ref_id character varying(100),
    status character varying(20) NOT NULL,
    error_message text,
    owner_id uuid NOT NULL,
    tenant_id uuid,
    is_active boolean NOT NULL,
    usage_count integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE public.login_attempts (
    id uuid NOT NULL,
    account character varying(64) NOT NULL,
    address character varying(64) NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.open_changes (
    id uuid NOT NULL,
    owner_id uuid NOT NULL,
    kind character varying(20) NOT NULL,
    subject_id uuid NOT NULL,
    exclusive boolean NOT NULL,
    attempt integer NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.sign_outs (
    id uuid NOT NULL,
    session_id character varying(32) NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.tenants (
    id uuid NOT NULL,
    name character varying(100) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE public.users (
    id uuid NOT NULL,
    email character varying(254) NOT NULL,
    password_hash character varying(255) NOT NULL,
    tenant_id uuid NOT NULL,
    is_admin boolean NOT NULL,
    is_active boolean NOT NULL,
    token_generation integer NOT NULL,
    quota_millicores bigint NOT NULL,
    quota_bytes bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
INSERT INTO public.access_key_agents VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'f4da63b8-475a-4ebb-858f-514958419093');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '6e700b02-650a-4e44-938d-271a50fee298');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '5aed49c8-a49d-476c-b51e-f4c1f099016e');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '8bcca2d9-277f-4e9d-b7d4-85c1a1b99468');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '25785795-08dd-42cf-8883-88f2c0847c5b');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '2c2d277b-38ce-4a3b-82c7-83ca1de94ee1');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '4a267f66-b354-4d66-8eeb-54039267d9ad');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '0d7a0348-2f0b-4573-8056-d013daa438d4');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '11a1790f-3a8e-493f-a514-c50730c1c4bc');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'd7877e4b-b214-40c2-b3c1-a1a1964f40f9');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'aa9e039b-9922-4f69-89a7-ba7a9385ff44');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'ed3c76b9-8a7b-4ad9-872b-ce334664d31c');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'c7eb35d3-a438-4291-8ac9-7860ff437a5a');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '5cd6e333-4048-4373-85cb-e89aa6305689');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'db72f85d-03c4-45da-8cf2-b0cc4bb0291b');
INSERT INTO public.access_key_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '41677ead-b6eb-4033-bac6-ec3cab288115');
INSERT INTO public.access_keys VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '080ba4f6-bf53-492a-94ec-b57a52855583', 'key', '2160932dee0ae0d057ebcd8689403ca8308a37214071b54a3ac27f198f557468', 'tck_XK7n', 5000, '2027-01-04 15:42:58.397108+00', '2027-01-04 15:42:58.397112+00');
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '6e700b02-650a-4e44-938d-271a50fee298');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '5aed49c8-a49d-476c-b51e-f4c1f099016e');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '8bcca2d9-277f-4e9d-b7d4-85c1a1b99468');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '25785795-08dd-42cf-8883-88f2c0847c5b');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '2c2d277b-38ce-4a3b-82c7-83ca1de94ee1');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '4a267f66-b354-4d66-8eeb-54039267d9ad');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '0d7a0348-2f0b-4573-8056-d013daa438d4');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '11a1790f-3a8e-493f-a514-c50730c1c4bc');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'd7877e4b-b214-40c2-b3c1-a1a1964f40f9');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'aa9e039b-9922-4f69-89a7-ba7a9385ff44');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'ed3c76b9-8a7b-4ad9-872b-ce334664d31c');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'c7eb35d3-a438-4291-8ac9-7860ff437a5a');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '5cd6e333-4048-4373-85cb-e89aa6305689');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'db72f85d-03c4-45da-8cf2-b0cc4bb0291b');
INSERT INTO public.custom_agent_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '41677ead-b6eb-4033-bac6-ec3cab288115');
INSERT INTO public.custom_agents VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '080ba4f6-bf53-492a-94ec-b57a52855583', 'helper', 'Knows the weather.', 'Be brief.', 'ai-agents', NULL, '100m', NULL, '128Mi', '1Gi', '98db769d30be8d12a0286214323af181a1601b42de7bc67612ba50d703dad15a', '2027-01-04 15:42:58.295042+00', '2027-01-04 15:42:58.295046+00');
INSERT INTO public.external_data_tools VALUES ('0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6', 'key_in_header', '', 'http://api.invalid/header', 'GET', 'api_key', 'key_in_header

http://api.invalid/header', 'tool-1637e4df78d012ee0c0e', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:55.113195+00', '2027-01-04 15:42:55.113202+00');
INSERT INTO public.external_data_tools VALUES ('0d7a0348-2f0b-4573-8056-d013daa438d4', 'oauth2', '', 'http://api.invalid/orders', 'GET', 'oauth2', 'oauth2

http://api.invalid/orders', 'tool-ec8a440dbbbb81914fe1', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:56.573722+00', '2027-01-04 15:42:56.573725+00');
INSERT INTO public.external_data_tools VALUES ('11a1790f-3a8e-493f-a514-c50730c1c4bc', '天气 without auth', '查询天气, with ''quotes'' and a \.', 'http://api.invalid/open', 'GET', 'none', '天气 without auth
查询天气, with ''quotes'' and a \.
http://api.invalid/open', 'tool-25c7990beeb29a922759', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:56.76461+00', '2027-01-04 15:42:56.764613+00');
INSERT INTO public.external_data_tools VALUES ('25785795-08dd-42cf-8883-88f2c0847c5b', 'bearer', '', 'http://api.invalid/bearer', 'GET', 'bearer', 'bearer

http://api.invalid/bearer', 'tool-925a0b481831567d11f4', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:55.96248+00', '2027-01-04 15:42:55.962482+00');
INSERT INTO public.external_data_tools VALUES ('2c2d277b-38ce-4a3b-82c7-83ca1de94ee1', 'basic', '', 'http://api.invalid/basic', 'GET', 'basic', 'basic

http://api.invalid/basic', 'tool-9b137596ab7353004496', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:56.303082+00', '2027-01-04 15:42:56.303087+00');
INSERT INTO public.external_data_tools VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', 'versioned', '', 'http://api.invalid/v2/items', 'GET', 'api_key', 'versioned

http://api.invalid/v2/items', 'tool-2e65f26bbcd359784901-v3', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:57.725398+00', '2027-01-04 15:42:57.997254+00');
INSERT INTO public.external_data_tools VALUES ('4a267f66-b354-4d66-8eeb-54039267d9ad', 'basic_without_password', '', 'http://api.invalid/charges', 'GET', 'basic', 'basic_without_password

http://api.invalid/charges', 'tool-7458d3853af62ae89398', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:56.448476+00', '2027-01-04 15:42:56.448479+00');
INSERT INTO public.external_data_tools VALUES ('5aed49c8-a49d-476c-b51e-f4c1f099016e', 'key_in_body', '', 'http://api.invalid/body', 'POST', 'api_key', 'key_in_body

http://api.invalid/body', 'tool-845597e0b99ccf2357ca', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:55.62328+00', '2027-01-04 15:42:55.623283+00');
INSERT INTO public.external_data_tools VALUES ('5cd6e333-4048-4373-85cb-e89aa6305689', 'plain_word', '', 'http://api.invalid/search?key=********', 'GET', 'none', 'plain_word

http://api.invalid/search?key=********', 'tool-9adf1533e0c0099858b7', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:57.426686+00', '2027-01-04 15:42:57.426689+00');
INSERT INTO public.external_data_tools VALUES ('6e700b02-650a-4e44-938d-271a50fee298', 'key_in_query', '', 'http://api.invalid/query?units=********', 'GET', 'api_key', 'key_in_query

http://api.invalid/query?units=********', 'tool-04b6e5d786c3734deb19', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:55.379175+00', '2027-01-04 15:42:55.379179+00');
INSERT INTO public.external_data_tools VALUES ('8bcca2d9-277f-4e9d-b7d4-85c1a1b99468', 'key_in_path', '', 'http://api.invalid/v6/{key}/latest', 'GET', 'api_key', 'key_in_path

http://api.invalid/v6/{key}/latest', 'tool-e52ef7057006f6a4a876', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:55.80305+00', '2027-01-04 15:42:55.803053+00');
INSERT INTO public.external_data_tools VALUES ('aa9e039b-9922-4f69-89a7-ba7a9385ff44', 'webhook', '', 'http://api.invalid/services/T0123ABCD/B0456EFGH/********', 'POST', 'none', 'webhook

http://api.invalid/services/t0123abcd/b0456efgh/********', 'tool-c1d33738d4c1d15fc583', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:57.043892+00', '2027-01-04 15:42:57.043895+00');
INSERT INTO public.external_data_tools VALUES ('c7eb35d3-a438-4291-8ac9-7860ff437a5a', 'uuid_alone', '', 'http://api.invalid/databases/********/rows', 'GET', 'none', 'uuid_alone

http://api.invalid/databases/********/rows', 'tool-1619a9053fc6c3ee3bf2', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:57.302463+00', '2027-01-04 15:42:57.302466+00');
INSERT INTO public.external_data_tools VALUES ('d7877e4b-b214-40c2-b3c1-a1a1964f40f9', 'own_host', '', 'http://api.invalid/virtual', 'GET', 'api_key', 'own_host

http://api.invalid/virtual', 'tool-f21fc17175abbece16f7', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:56.928705+00', '2027-01-04 15:42:56.928708+00');
INSERT INTO public.external_data_tools VALUES ('db72f85d-03c4-45da-8cf2-b0cc4bb0291b', 'guesses', '', 'http://api.invalid/databases/********/rows?token=********&key=********&ref=********&page=********', 'POST', 'api_key', 'guesses

http://api.invalid/databases/********/rows?token=********&key=********&ref=********&page=********', 'tool-73f60c99300c9e5d8b6d', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:57.576548+00', '2027-01-04 15:42:57.576551+00');
INSERT INTO public.external_data_tools VALUES ('ed3c76b9-8a7b-4ad9-872b-ce334664d31c', 'bot', '', 'http://api.invalid/bot********/getMe', 'GET', 'none', 'bot

http://api.invalid/bot********/getme', 'tool-56b7050245729c6e313d', 'active', NULL, '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', true, 1, '2027-01-04 15:42:57.192351+00', '2027-01-04 15:42:57.192354+00');
INSERT INTO public.tenants VALUES ('e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'default', '2027-01-04 15:42:46.987+00', '2027-01-04 15:42:46.987+00');
INSERT INTO public.users VALUES ('080ba4f6-bf53-492a-94ec-b57a52855583', 'ada@example.com', 'scrypt:32768:8:1$w4gb7KW3Jvhagm17$470d6c6deae33fddaff3bca85a4c27af701e4397fbf9a6e228aef2a6ea432905963f50b7ad2275957e672057e6b59d9d50b97d4cace020d0bec76d16afd8107e', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', false, true, 1, 4000, 8589934592, '2027-01-04 15:42:47.281479+00', '2027-01-04 15:42:47.281484+00');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.access_key_agents
    ADD CONSTRAINT pk_access_key_agents PRIMARY KEY (key_id, agent_id);
ALTER TABLE ONLY public.access_key_tools
    ADD CONSTRAINT pk_access_key_tools PRIMARY KEY (key_id, tool_id);
ALTER TABLE ONLY public.access_keys
    ADD CONSTRAINT pk_access_keys PRIMARY KEY (id);
ALTER TABLE ONLY public.custom_agent_tools
    ADD CONSTRAINT pk_custom_agent_tools PRIMARY KEY (agent_id, tool_id);
ALTER TABLE ONLY public.custom_agents
    ADD CONSTRAINT pk_custom_agents PRIMARY KEY (id);
ALTER TABLE ONLY public.external_data_tools
    ADD CONSTRAINT pk_external_data_tools PRIMARY KEY (id);
ALTER TABLE ONLY public.login_attempts
    ADD CONSTRAINT pk_login_attempts PRIMARY KEY (id);
ALTER TABLE ONLY public.open_changes
    ADD CONSTRAINT pk_open_changes PRIMARY KEY (id);
ALTER TABLE ONLY public.sign_outs
    ADD CONSTRAINT pk_sign_outs PRIMARY KEY (id);
ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT pk_tenants PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT pk_users PRIMARY KEY (id);
ALTER TABLE ONLY public.custom_agents
    ADD CONSTRAINT uq_custom_agents_owner_id_name UNIQUE (owner_id, name);
ALTER TABLE ONLY public.external_data_tools
    ADD CONSTRAINT uq_external_data_tools_owner_id_name UNIQUE (owner_id, name);
ALTER TABLE ONLY public.external_data_tools
    ADD CONSTRAINT uq_external_data_tools_tool_ref_id UNIQUE (tool_ref_id);
ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT uq_tenants_name UNIQUE (name);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT uq_users_email UNIQUE (email);
CREATE INDEX idx_external_data_tool_owner ON public.external_data_tools USING btree (owner_id, created_at, id);
CREATE INDEX ix_access_key_agents_agent_id ON public.access_key_agents USING btree (agent_id);
CREATE INDEX ix_access_key_tools_tool_id ON public.access_key_tools USING btree (tool_id);
CREATE INDEX ix_access_keys_owner_id ON public.access_keys USING btree (owner_id);
CREATE INDEX ix_custom_agent_tools_tool_id ON public.custom_agent_tools USING btree (tool_id);
CREATE INDEX ix_login_attempts_account ON public.login_attempts USING btree (account);
CREATE INDEX ix_login_attempts_address ON public.login_attempts USING btree (address);
CREATE INDEX ix_login_attempts_at ON public.login_attempts USING btree (at);
CREATE INDEX ix_open_changes_owner_id ON public.open_changes USING btree (owner_id);
CREATE INDEX ix_sign_outs_at ON public.sign_outs USING btree (at);
CREATE INDEX ix_sign_outs_session_id ON public.sign_outs USING btree (session_id);
ALTER TABLE ONLY public.access_key_agents
    ADD CONSTRAINT fk_access_key_agents_agent_id FOREIGN KEY (agent_id) REFERENCES public.custom_agents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.access_key_agents
    ADD CONSTRAINT fk_access_key_agents_key_id FOREIGN KEY (key_id) REFERENCES public.access_keys(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.access_key_tools
    ADD CONSTRAINT fk_access_key_tools_key_id FOREIGN KEY (key_id) REFERENCES public.access_keys(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.access_key_tools
    ADD CONSTRAINT fk_access_key_tools_tool_id FOREIGN KEY (tool_id) REFERENCES public.external_data_tools(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.access_keys
    ADD CONSTRAINT fk_access_keys_owner_id FOREIGN KEY (owner_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.custom_agent_tools
    ADD CONSTRAINT fk_custom_agent_tools_agent_id FOREIGN KEY (agent_id) REFERENCES public.custom_agents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.custom_agent_tools
    ADD CONSTRAINT fk_custom_agent_tools_tool_id FOREIGN KEY (tool_id) REFERENCES public.external_data_tools(id);
ALTER TABLE ONLY public.custom_agents
    ADD CONSTRAINT fk_custom_agents_owner_id FOREIGN KEY (owner_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.external_data_tools
    ADD CONSTRAINT fk_external_data_tools_owner_id FOREIGN KEY (owner_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.external_data_tools
    ADD CONSTRAINT fk_external_data_tools_tenant_id FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);
ALTER TABLE ONLY public.open_changes
    ADD CONSTRAINT fk_open_changes_owner_id FOREIGN KEY (owner_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT fk_users_tenant_id FOREIGN KEY (tenant_id) REFERENCES public.tenants(id);
