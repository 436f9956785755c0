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
CREATE TABLE public.chat_counts (
    user_id character varying(100) NOT NULL,
    day date NOT NULL,
    chats integer NOT NULL
);
CREATE TABLE public.deployed_agents (
    id character varying(36) NOT NULL,
    user_id character varying(100) NOT NULL,
    name character varying(100) NOT NULL,
    config text NOT NULL,
    sealed_environment text NOT NULL
);
CREATE TABLE public.disabled_users (
    user_id character varying(100) NOT NULL
);
CREATE TABLE public.fences (
    change_id character varying(36) NOT NULL,
    attempt integer NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.grant_agents (
    grant_id character varying(36) NOT NULL,
    agent_id character varying(36) NOT NULL
);
CREATE TABLE public.grant_tools (
    grant_id character varying(36) NOT NULL,
    tool_id character varying(36) NOT NULL
);
CREATE TABLE public.grants (
    id character varying(36) NOT NULL,
    user_id character varying(100) NOT NULL,
    key_hash character varying(64) NOT NULL,
    calls_per_minute integer
);
CREATE TABLE public.key_check (
    id integer NOT NULL,
    sealed text NOT NULL
);
CREATE SEQUENCE public.key_check_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.key_check_id_seq OWNED BY public.key_check.id;
CREATE TABLE public.manager_alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.paused_chats (
    id character varying(36) NOT NULL,
    agent_id character varying(36) NOT NULL,
    sealed text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.tool_call_tallies (
    tool_id character varying(36) NOT NULL,
    seconds integer NOT NULL,
    start bigint NOT NULL,
    expires bigint NOT NULL,
    calls bigint NOT NULL,
    errors bigint NOT NULL,
    tally text NOT NULL
);
CREATE TABLE public.tool_calls (
    tool_id character varying(36) NOT NULL,
    failed boolean NOT NULL,
    number bigint NOT NULL,
    at_ms bigint NOT NULL,
    calls text NOT NULL
);
CREATE TABLE public.tool_versions (
    tool_id character varying(36) NOT NULL,
    version integer NOT NULL,
    definition text NOT NULL,
    code text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.tools (
    id character varying(36) NOT NULL,
    ref character varying(80) NOT NULL,
    user_id character varying(100) NOT NULL,
    tenant_id character varying(100),
    function_name character varying(64) NOT NULL,
    version integer NOT NULL,
    code_digest character varying(64) NOT NULL,
    sealed_secrets text NOT NULL
);
ALTER TABLE ONLY public.key_check ALTER COLUMN id SET DEFAULT nextval('public.key_check_id_seq'::regclass);
INSERT INTO public.chat_counts VALUES ('080ba4f6-bf53-492a-94ec-b57a52855583', '2027-01-04', 1);
INSERT INTO public.deployed_agents VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '080ba4f6-bf53-492a-94ec-b57a52855583', 'helper', '{"user_id":"080ba4f6-bf53-492a-94ec-b57a52855583","cpu_request":"100m","cpu_limit":"1000m","memory_request":"128Mi","memory_limit":"1Gi","replicas":1}', 'gAAAAABrO74CmkuvdOdTXJX2CM6qMmm3PC5tsW-a2BbUNhXhxmUaeS9isq_-tXK1vd4-PjazeICoU1vYdi2xQP_hHuO6ISgsc678DImLvWubsD9Z4hqXZ98fuR8xQvL_DheiaTi25QmRhMd_FxCAWMEFx0S5a_47sWlA_l4jphOgTM65UGm_OZ7zHjtk7NrueBBtkDbCaEBGvwZ8Qcsk2fbmVnH-htMSNXMM2ipuWjD2h_m8Gt0A5ebwTnDkGuCSyLjG7_jwiku42U6GmKn7FiIQFDAOEYmyKx1SbPPoFF7eJ8ZtTXak8lMwhek2zVuRUwR8QPtDniFknUPNpoga8l-XVWhYDq9FJAEDkam84bGjwx7bBt6dSHrY6w07QX7rH-8wGomTh0uYn2GKAcd6nW2qUdpar3KeYtMW_58-wujc3qik5gCvZyA=');
INSERT INTO public.fences VALUES ('7f76c5b1-8488-4d09-9adf-0fd8c6274085', 1, '2027-01-04 15:42:55.170129+00');
INSERT INTO public.fences VALUES ('d4b07e40-5c78-4a9d-9801-fbf0069e9cba', 1, '2027-01-04 15:42:55.42763+00');
INSERT INTO public.fences VALUES ('531e32b3-bb84-400c-9f33-346244782f6e', 1, '2027-01-04 15:42:55.633121+00');
INSERT INTO public.fences VALUES ('e5f4bda2-f808-4f8e-8bb6-61b8544a8bc5', 1, '2027-01-04 15:42:55.81592+00');
INSERT INTO public.fences VALUES ('d4dfa900-7347-4a41-a776-7c5a95e225ae', 1, '2027-01-04 15:42:55.972767+00');
INSERT INTO public.fences VALUES ('6b86b42f-3f46-46cf-b340-2ba4e7491d5b', 1, '2027-01-04 15:42:56.316478+00');
INSERT INTO public.fences VALUES ('ffc7cb19-194d-43b9-b448-786bbf457796', 1, '2027-01-04 15:42:56.45798+00');
INSERT INTO public.fences VALUES ('8e36748d-36e1-4318-8d29-6046c888d783', 1, '2027-01-04 15:42:56.586142+00');
INSERT INTO public.fences VALUES ('a40dd04f-e5c5-4c48-a5e8-30e62abbfa85', 1, '2027-01-04 15:42:56.780521+00');
INSERT INTO public.fences VALUES ('5c496b3e-bbe8-4d47-9b63-cda9ac5675b2', 1, '2027-01-04 15:42:56.938742+00');
INSERT INTO public.fences VALUES ('58bd0f1d-326d-4ce0-8010-6b67c0d598b3', 1, '2027-01-04 15:42:57.061307+00');
INSERT INTO public.fences VALUES ('a8c2e744-bba5-410e-a7a6-ea88fea877ca', 1, '2027-01-04 15:42:57.203747+00');
INSERT INTO public.fences VALUES ('f50d5bad-c494-4e2a-b822-6caf8d30ed04', 1, '2027-01-04 15:42:57.321888+00');
INSERT INTO public.fences VALUES ('02c8df35-819b-4465-b396-8bba74cc22bb', 1, '2027-01-04 15:42:57.443341+00');
INSERT INTO public.fences VALUES ('b5d3530b-406b-480e-bda3-82c1d3a022f6', 1, '2027-01-04 15:42:57.602002+00');
INSERT INTO public.fences VALUES ('12a3b618-8051-4326-8547-57ee5e304e17', 1, '2027-01-04 15:42:57.735413+00');
INSERT INTO public.fences VALUES ('ed4afb08-f149-45e0-a27e-6dfc8667712b', 1, '2027-01-04 15:42:57.843648+00');
INSERT INTO public.fences VALUES ('f6d799d7-194d-4bfc-af98-e341e8f8281f', 1, '2027-01-04 15:42:57.981722+00');
INSERT INTO public.fences VALUES ('ca4b7105-4875-4a64-a31c-1b892078d3af', 1, '2027-01-04 15:42:58.231427+00');
INSERT INTO public.fences VALUES ('9bec7b31-349c-4919-a95c-1b10e3952565', 1, '2027-01-04 15:42:58.372796+00');
INSERT INTO public.grant_agents VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'f4da63b8-475a-4ebb-858f-514958419093');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '2c2d277b-38ce-4a3b-82c7-83ca1de94ee1');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '4a267f66-b354-4d66-8eeb-54039267d9ad');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '25785795-08dd-42cf-8883-88f2c0847c5b');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'ed3c76b9-8a7b-4ad9-872b-ce334664d31c');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'db72f85d-03c4-45da-8cf2-b0cc4bb0291b');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '5aed49c8-a49d-476c-b51e-f4c1f099016e');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '8bcca2d9-277f-4e9d-b7d4-85c1a1b99468');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '6e700b02-650a-4e44-938d-271a50fee298');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '0d7a0348-2f0b-4573-8056-d013daa438d4');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'd7877e4b-b214-40c2-b3c1-a1a1964f40f9');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '5cd6e333-4048-4373-85cb-e89aa6305689');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '11a1790f-3a8e-493f-a514-c50730c1c4bc');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'c7eb35d3-a438-4291-8ac9-7860ff437a5a');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '41677ead-b6eb-4033-bac6-ec3cab288115');
INSERT INTO public.grant_tools VALUES ('f4da63b8-475a-4ebb-858f-514958419093', 'aa9e039b-9922-4f69-89a7-ba7a9385ff44');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '2c2d277b-38ce-4a3b-82c7-83ca1de94ee1');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '4a267f66-b354-4d66-8eeb-54039267d9ad');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '25785795-08dd-42cf-8883-88f2c0847c5b');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'ed3c76b9-8a7b-4ad9-872b-ce334664d31c');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'db72f85d-03c4-45da-8cf2-b0cc4bb0291b');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '5aed49c8-a49d-476c-b51e-f4c1f099016e');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '8bcca2d9-277f-4e9d-b7d4-85c1a1b99468');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '6e700b02-650a-4e44-938d-271a50fee298');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '0d7a0348-2f0b-4573-8056-d013daa438d4');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'd7877e4b-b214-40c2-b3c1-a1a1964f40f9');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '5cd6e333-4048-4373-85cb-e89aa6305689');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '11a1790f-3a8e-493f-a514-c50730c1c4bc');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'c7eb35d3-a438-4291-8ac9-7860ff437a5a');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '41677ead-b6eb-4033-bac6-ec3cab288115');
INSERT INTO public.grant_tools VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', 'aa9e039b-9922-4f69-89a7-ba7a9385ff44');
INSERT INTO public.grants VALUES ('f4da63b8-475a-4ebb-858f-514958419093', '080ba4f6-bf53-492a-94ec-b57a52855583', 'f0784d1b0b3a7e1307c6fce6ed53413f286aac27cae030550c4894bfe882bccb', NULL);
INSERT INTO public.grants VALUES ('6269024e-6d2a-483b-8050-b171c27ded8a', '080ba4f6-bf53-492a-94ec-b57a52855583', '2160932dee0ae0d057ebcd8689403ca8308a37214071b54a3ac27f198f557468', 5000);
INSERT INTO public.key_check VALUES (1, 'gAAAAABrO739F0oHDAz2LI_AP10MViTbmUOXKtWUPPaOttZw7zMho0HHj4p8RBPPggxEcxN7m57mojfSrGawxeAeVA3feUb9LA==');
INSERT INTO public.manager_alembic_version VALUES ('0001');
INSERT INTO public.tool_call_tallies VALUES ('0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"29":1},15]');
INSERT INTO public.tool_call_tallies VALUES ('0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"29":1},15]');
INSERT INTO public.tool_call_tallies VALUES ('6e700b02-650a-4e44-938d-271a50fee298', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"23":1},8]');
INSERT INTO public.tool_call_tallies VALUES ('6e700b02-650a-4e44-938d-271a50fee298', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"23":1},8]');
INSERT INTO public.tool_call_tallies VALUES ('5aed49c8-a49d-476c-b51e-f4c1f099016e', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"27":1},12]');
INSERT INTO public.tool_call_tallies VALUES ('5aed49c8-a49d-476c-b51e-f4c1f099016e', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"27":1},12]');
INSERT INTO public.tool_call_tallies VALUES ('8bcca2d9-277f-4e9d-b7d4-85c1a1b99468', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"8":1},2]');
INSERT INTO public.tool_call_tallies VALUES ('8bcca2d9-277f-4e9d-b7d4-85c1a1b99468', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"8":1},2]');
INSERT INTO public.tool_call_tallies VALUES ('25785795-08dd-42cf-8883-88f2c0847c5b', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"8":1},2]');
INSERT INTO public.tool_call_tallies VALUES ('25785795-08dd-42cf-8883-88f2c0847c5b', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"8":1},2]');
INSERT INTO public.tool_call_tallies VALUES ('2c2d277b-38ce-4a3b-82c7-83ca1de94ee1', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"13":1},3]');
INSERT INTO public.tool_call_tallies VALUES ('2c2d277b-38ce-4a3b-82c7-83ca1de94ee1', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"13":1},3]');
INSERT INTO public.tool_call_tallies VALUES ('4a267f66-b354-4d66-8eeb-54039267d9ad', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"18":1},5]');
INSERT INTO public.tool_call_tallies VALUES ('4a267f66-b354-4d66-8eeb-54039267d9ad', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"18":1},5]');
INSERT INTO public.tool_call_tallies VALUES ('0d7a0348-2f0b-4573-8056-d013daa438d4', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"36":1},28]');
INSERT INTO public.tool_call_tallies VALUES ('0d7a0348-2f0b-4573-8056-d013daa438d4', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"36":1},28]');
INSERT INTO public.tool_call_tallies VALUES ('11a1790f-3a8e-493f-a514-c50730c1c4bc', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"25":1},10]');
INSERT INTO public.tool_call_tallies VALUES ('11a1790f-3a8e-493f-a514-c50730c1c4bc', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"25":1},10]');
INSERT INTO public.tool_call_tallies VALUES ('d7877e4b-b214-40c2-b3c1-a1a1964f40f9', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"20":1},6]');
INSERT INTO public.tool_call_tallies VALUES ('d7877e4b-b214-40c2-b3c1-a1a1964f40f9', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"20":1},6]');
INSERT INTO public.tool_call_tallies VALUES ('aa9e039b-9922-4f69-89a7-ba7a9385ff44', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"25":1},10]');
INSERT INTO public.tool_call_tallies VALUES ('aa9e039b-9922-4f69-89a7-ba7a9385ff44', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"25":1},10]');
INSERT INTO public.tool_call_tallies VALUES ('ed3c76b9-8a7b-4ad9-872b-ce334664d31c', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"8":1},2]');
INSERT INTO public.tool_call_tallies VALUES ('ed3c76b9-8a7b-4ad9-872b-ce334664d31c', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"8":1},2]');
INSERT INTO public.tool_call_tallies VALUES ('c7eb35d3-a438-4291-8ac9-7860ff437a5a', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"8":1},2]');
INSERT INTO public.tool_call_tallies VALUES ('c7eb35d3-a438-4291-8ac9-7860ff437a5a', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"8":1},2]');
INSERT INTO public.tool_call_tallies VALUES ('5cd6e333-4048-4373-85cb-e89aa6305689', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"20":1},6]');
INSERT INTO public.tool_call_tallies VALUES ('5cd6e333-4048-4373-85cb-e89aa6305689', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"20":1},6]');
INSERT INTO public.tool_call_tallies VALUES ('db72f85d-03c4-45da-8cf2-b0cc4bb0291b', 60, 1799077320, 1799080920, 1, 0, '[{"ok":1},{"23":1},8]');
INSERT INTO public.tool_call_tallies VALUES ('db72f85d-03c4-45da-8cf2-b0cc4bb0291b', 3600, 1799074800, 1801666800, 1, 0, '[{"ok":1},{"23":1},8]');
INSERT INTO public.tool_call_tallies VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', 60, 1799077320, 1799080920, 6, 2, '[{"http_status":1,"invalid_arguments":1,"ok":4},{"38":1,"34":1,"26":1,"13":1,"29":1},34]');
INSERT INTO public.tool_call_tallies VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', 60, 1799077380, 1799080980, 1, 0, '[{"ok":1},{"24":1},9]');
INSERT INTO public.tool_call_tallies VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', 3600, 1799074800, 1801666800, 7, 2, '[{"ok":5,"http_status":1,"invalid_arguments":1},{"24":1,"38":1,"34":1,"26":1,"13":1,"29":1},34]');
INSERT INTO public.tool_calls VALUES ('0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6', false, 1, 1799077375308, '[[1799077375308,1,"test",null,"ok",200,1,15,"5daf599aeee48471"]]');
INSERT INTO public.tool_calls VALUES ('6e700b02-650a-4e44-938d-271a50fee298', false, 1, 1799077375576, '[[1799077375576,1,"test",null,"ok",200,1,8,"bab4a872288b1af1"]]');
INSERT INTO public.tool_calls VALUES ('5aed49c8-a49d-476c-b51e-f4c1f099016e', false, 1, 1799077375768, '[[1799077375768,1,"test",null,"ok",200,1,12,"7cc8668852cd7d03"]]');
INSERT INTO public.tool_calls VALUES ('8bcca2d9-277f-4e9d-b7d4-85c1a1b99468', false, 1, 1799077375930, '[[1799077375930,1,"test",null,"ok",200,1,2,"a79379b645a2d01d"]]');
INSERT INTO public.tool_calls VALUES ('25785795-08dd-42cf-8883-88f2c0847c5b', false, 1, 1799077376051, '[[1799077376051,1,"test",null,"ok",200,1,2,"0f1515f86ca703a4"]]');
INSERT INTO public.tool_calls VALUES ('2c2d277b-38ce-4a3b-82c7-83ca1de94ee1', false, 1, 1799077376407, '[[1799077376407,1,"test",null,"ok",200,1,3,"f42fdb40d2cb7a2e"]]');
INSERT INTO public.tool_calls VALUES ('4a267f66-b354-4d66-8eeb-54039267d9ad', false, 1, 1799077376537, '[[1799077376537,1,"test",null,"ok",200,1,5,"35ae86d46c843bda"]]');
INSERT INTO public.tool_calls VALUES ('0d7a0348-2f0b-4573-8056-d013daa438d4', false, 1, 1799077376720, '[[1799077376720,1,"test",null,"ok",200,1,28,"677f2d8c0353cffe"]]');
INSERT INTO public.tool_calls VALUES ('11a1790f-3a8e-493f-a514-c50730c1c4bc', false, 1, 1799077376891, '[[1799077376891,1,"test",null,"ok",200,1,10,"7afeab9039a66952"]]');
INSERT INTO public.tool_calls VALUES ('d7877e4b-b214-40c2-b3c1-a1a1964f40f9', false, 1, 1799077377013, '[[1799077377013,1,"test",null,"ok",200,1,6,"7ae8cb0528bdb3f7"]]');
INSERT INTO public.tool_calls VALUES ('aa9e039b-9922-4f69-89a7-ba7a9385ff44', false, 1, 1799077377152, '[[1799077377152,1,"test",null,"ok",200,1,10,"047317a92cf04ee4"]]');
INSERT INTO public.tool_calls VALUES ('ed3c76b9-8a7b-4ad9-872b-ce334664d31c', false, 1, 1799077377264, '[[1799077377264,1,"test",null,"ok",200,1,2,"a6df82293c180b63"]]');
INSERT INTO public.tool_calls VALUES ('c7eb35d3-a438-4291-8ac9-7860ff437a5a', false, 1, 1799077377395, '[[1799077377395,1,"test",null,"ok",200,1,2,"844934e8c99a0196"]]');
INSERT INTO public.tool_calls VALUES ('5cd6e333-4048-4373-85cb-e89aa6305689', false, 1, 1799077377528, '[[1799077377528,1,"test",null,"ok",200,1,6,"68b06f0f7214f280"]]');
INSERT INTO public.tool_calls VALUES ('db72f85d-03c4-45da-8cf2-b0cc4bb0291b', false, 1, 1799077377688, '[[1799077377688,1,"test",null,"ok",200,1,8,"6deed7a11be10634"]]');
INSERT INTO public.tool_calls VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', false, 1, 1799077377790, '[[1799077377790,1,"test",null,"ok",200,1,14,"30be3655c5e776fa"]]');
INSERT INTO public.tool_calls VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', false, 2, 1799077377909, '[[1799077377909,2,"test",null,"ok",200,1,3,"e87d7fd16c39750e"]]');
INSERT INTO public.tool_calls VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', false, 3, 1799077378094, '[[1799077378094,3,"test",null,"ok",200,1,11,"4e890ac69660908a"]]');
INSERT INTO public.tool_calls VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', false, 4, 1799077378506, '[[1799077378506,3,"mcp","6269024e-6d2a-483b-8050-b171c27ded8a","ok",200,1,23,"6f48bfbd4fdee1e0"]]');
INSERT INTO public.tool_calls VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', true, 2, 1799077378564, '[[1799077378551,3,"mcp","6269024e-6d2a-483b-8050-b171c27ded8a","http_status",404,1,34,"b025420f1fa68a95"],[1799077378564,3,"mcp","6269024e-6d2a-483b-8050-b171c27ded8a","invalid_arguments",null,0,0,"75d53c6f4282e60e"]]');
INSERT INTO public.tool_calls VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', false, 5, 1799077384891, '[[1799077384891,3,"agent","f4da63b8-475a-4ebb-858f-514958419093","ok",200,1,9,"442c971affeb8613"]]');
INSERT INTO public.tool_versions VALUES ('0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6', 1, '{"name":"key_in_header","description":"","url":"http://api.invalid/header","method":"GET","headers":{},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The key_in_header tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export KEY_IN_HEADER_KEY=...
    python key_in_header_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="key_in_header",
    definition={
        "name": "key_in_header",
        "description": "",
        "url": "http://api.invalid/header",
        "method": "GET",
        "headers": {},
        "auth": {"type": "api_key", "key": "********", "in": "header", "name": "X-API-Key"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"auth.key": "KEY_IN_HEADER_KEY"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def key_in_header(arguments: Arguments) -> Any:
    """Call key_in_header.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:55.178539+00');
INSERT INTO public.tool_versions VALUES ('6e700b02-650a-4e44-938d-271a50fee298', 1, '{"name":"key_in_query","description":"","url":"http://api.invalid/query?units=metric","method":"GET","headers":{},"auth":{"type":"api_key","key":"********","in":"query","name":"appId"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The key_in_query tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export KEY_IN_QUERY_KEY=...
    python key_in_query_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="key_in_query",
    definition={
        "name": "key_in_query",
        "description": "",
        "url": "http://api.invalid/query?units=metric",
        "method": "GET",
        "headers": {},
        "auth": {"type": "api_key", "key": "********", "in": "query", "name": "appId"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"auth.key": "KEY_IN_QUERY_KEY"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def key_in_query(arguments: Arguments) -> Any:
    """Call key_in_query.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:55.442164+00');
INSERT INTO public.tool_versions VALUES ('5aed49c8-a49d-476c-b51e-f4c1f099016e', 1, '{"name":"key_in_body","description":"","url":"http://api.invalid/body","method":"POST","headers":{},"auth":{"type":"api_key","key":"********","in":"body","name":"accessKey"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"request_body":{"type":"object","properties":{"note":{"type":"string"}}},"timeout":30}', '"""The key_in_body tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export KEY_IN_BODY_KEY=...
    python key_in_body_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="key_in_body",
    definition={
        "name": "key_in_body",
        "description": "",
        "url": "http://api.invalid/body",
        "method": "POST",
        "headers": {},
        "auth": {"type": "api_key", "key": "********", "in": "body", "name": "accessKey"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "request_body": {"type": "object", "properties": {"note": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"auth.key": "KEY_IN_BODY_KEY"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None
    note: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def key_in_body(arguments: Arguments) -> Any:
    """Call key_in_body.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:55.636485+00');
INSERT INTO public.tool_versions VALUES ('8bcca2d9-277f-4e9d-b7d4-85c1a1b99468', 1, '{"name":"key_in_path","description":"","url":"http://api.invalid/v6/{key}/latest","method":"GET","headers":{},"auth":{"type":"api_key","key":"********","in":"path","name":"key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The key_in_path tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export KEY_IN_PATH_KEY=...
    python key_in_path_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="key_in_path",
    definition={
        "name": "key_in_path",
        "description": "",
        "url": "http://api.invalid/v6/{key}/latest",
        "method": "GET",
        "headers": {},
        "auth": {"type": "api_key", "key": "********", "in": "path", "name": "key"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"auth.key": "KEY_IN_PATH_KEY"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def key_in_path(arguments: Arguments) -> Any:
    """Call key_in_path.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:55.823882+00');
INSERT INTO public.tool_versions VALUES ('25785795-08dd-42cf-8883-88f2c0847c5b', 1, '{"name":"bearer","description":"","url":"http://api.invalid/bearer","method":"GET","headers":{},"auth":{"type":"bearer","key":"********"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The bearer tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export BEARER_KEY=...
    python bearer_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="bearer",
    definition={
        "name": "bearer",
        "description": "",
        "url": "http://api.invalid/bearer",
        "method": "GET",
        "headers": {},
        "auth": {"type": "bearer", "key": "********"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"auth.key": "BEARER_KEY"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def bearer(arguments: Arguments) -> Any:
    """Call bearer.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:55.977659+00');
INSERT INTO public.tool_versions VALUES ('4a267f66-b354-4d66-8eeb-54039267d9ad', 1, '{"name":"basic_without_password","description":"","url":"http://api.invalid/charges","method":"GET","headers":{},"auth":{"type":"basic","username":"********","password":""},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The basic_without_password tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export BASIC_WITHOUT_PASSWORD_USERNAME=...
    python basic_without_password_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="basic_without_password",
    definition={
        "name": "basic_without_password",
        "description": "",
        "url": "http://api.invalid/charges",
        "method": "GET",
        "headers": {},
        "auth": {"type": "basic", "username": "********", "password": ""},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"auth.username": "BASIC_WITHOUT_PASSWORD_USERNAME"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def basic_without_password(arguments: Arguments) -> Any:
    """Call basic_without_password.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:56.460719+00');
INSERT INTO public.tool_versions VALUES ('11a1790f-3a8e-493f-a514-c50730c1c4bc', 1, '{"name":"天气 without auth","description":"查询天气, with ''quotes'' and a \\.","url":"http://api.invalid/open","method":"GET","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The tian_qi_without_auth tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    python tian_qi_without_auth_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="tian_qi_without_auth",
    definition={
        "name": "天气 without auth",
        "description": "查询天气, with ''quotes'' and a \\.",
        "url": "http://api.invalid/open",
        "method": "GET",
        "headers": {},
        "auth": {"type": "none"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def tian_qi_without_auth(arguments: Arguments) -> Any:
    """查询天气, with ''quotes'' and a \\.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:56.783825+00');
INSERT INTO public.tool_versions VALUES ('aa9e039b-9922-4f69-89a7-ba7a9385ff44', 1, '{"name":"webhook","description":"","url":"http://api.invalid/services/T0123ABCD/B0456EFGH/********","method":"POST","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The webhook tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export WEBHOOK_URL_TOKEN=...
    python webhook_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="webhook",
    definition={
        "name": "webhook",
        "description": "",
        "url": "http://api.invalid/services/T0123ABCD/B0456EFGH/********",
        "method": "POST",
        "headers": {},
        "auth": {"type": "none"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"url.path.4": "WEBHOOK_URL_TOKEN"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def webhook(arguments: Arguments) -> Any:
    """Call webhook.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:57.070753+00');
INSERT INTO public.tool_versions VALUES ('2c2d277b-38ce-4a3b-82c7-83ca1de94ee1', 1, '{"name":"basic","description":"","url":"http://api.invalid/basic","method":"GET","headers":{},"auth":{"type":"basic","username":"ada","password":"********"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The basic tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export BASIC_PASSWORD=...
    python basic_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="basic",
    definition={
        "name": "basic",
        "description": "",
        "url": "http://api.invalid/basic",
        "method": "GET",
        "headers": {},
        "auth": {"type": "basic", "username": "ada", "password": "********"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"auth.password": "BASIC_PASSWORD"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def basic(arguments: Arguments) -> Any:
    """Call basic.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:56.319489+00');
INSERT INTO public.tool_versions VALUES ('0d7a0348-2f0b-4573-8056-d013daa438d4', 1, '{"name":"oauth2","description":"","url":"http://api.invalid/orders","method":"GET","headers":{},"auth":{"type":"oauth2","token_url":"http://id.invalid:8080/token?realm=shop&api_key=********","client_id":"shop","client_secret":"********","scope":"orders.read orders.write"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The oauth2 tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export OAUTH2_CLIENT_SECRET=...
    export OAUTH2_API_KEY=...
    python oauth2_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="oauth2",
    definition={
        "name": "oauth2",
        "description": "",
        "url": "http://api.invalid/orders",
        "method": "GET",
        "headers": {},
        "auth": {
            "type": "oauth2",
            "token_url": "http://id.invalid:8080/token?realm=shop&api_key=********",
            "client_id": "shop",
            "client_secret": "********",
            "scope": "orders.read orders.write",
        },
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={
        "auth.client_secret": "OAUTH2_CLIENT_SECRET",
        "auth.token_url.query.api_key": "OAUTH2_API_KEY",
    },
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def oauth2(arguments: Arguments) -> Any:
    """Call oauth2.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:56.589011+00');
INSERT INTO public.tool_versions VALUES ('d7877e4b-b214-40c2-b3c1-a1a1964f40f9', 1, '{"name":"own_host","description":"","url":"http://api.invalid/virtual","method":"GET","headers":{"Host":"inner.invalid"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The own_host tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export OWN_HOST_KEY=...
    python own_host_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="own_host",
    definition={
        "name": "own_host",
        "description": "",
        "url": "http://api.invalid/virtual",
        "method": "GET",
        "headers": {"Host": "inner.invalid"},
        "auth": {"type": "api_key", "key": "********", "in": "header", "name": "X-API-Key"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"auth.key": "OWN_HOST_KEY"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def own_host(arguments: Arguments) -> Any:
    """Call own_host.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:56.940416+00');
INSERT INTO public.tool_versions VALUES ('ed3c76b9-8a7b-4ad9-872b-ce334664d31c', 1, '{"name":"bot","description":"","url":"http://api.invalid/bot********/getMe","method":"GET","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The bot tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export BOT_URL_TOKEN=...
    python bot_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="bot",
    definition={
        "name": "bot",
        "description": "",
        "url": "http://api.invalid/bot********/getMe",
        "method": "GET",
        "headers": {},
        "auth": {"type": "none"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"url.path.1": "BOT_URL_TOKEN"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def bot(arguments: Arguments) -> Any:
    """Call bot.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:57.205013+00');
INSERT INTO public.tool_versions VALUES ('c7eb35d3-a438-4291-8ac9-7860ff437a5a', 1, '{"name":"uuid_alone","description":"","url":"http://api.invalid/databases/********/rows","method":"GET","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The uuid_alone tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export UUID_ALONE_URL_TOKEN=...
    python uuid_alone_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="uuid_alone",
    definition={
        "name": "uuid_alone",
        "description": "",
        "url": "http://api.invalid/databases/********/rows",
        "method": "GET",
        "headers": {},
        "auth": {"type": "none"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"url.path.2": "UUID_ALONE_URL_TOKEN"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def uuid_alone(arguments: Arguments) -> Any:
    """Call uuid_alone.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:57.324728+00');
INSERT INTO public.tool_versions VALUES ('db72f85d-03c4-45da-8cf2-b0cc4bb0291b', 1, '{"name":"guesses","description":"","url":"http://api.invalid/databases/********/rows?token=********&key=********&ref=********&page=1","method":"POST","headers":{"X-Auth-Token":"********","X-Caller":"********","X-Region":"north"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"},"api_key":{"type":"string","const":"********"}}},"request_body":{"type":"object","properties":{"app_secret":{"type":"string","default":"********"},"login":{"type":"object","properties":{"user":{"type":"string"},"client_secret":{"type":"string","const":"********"},"password":{"type":"string","default":"********"}}}}},"timeout":30}', '"""The guesses tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export GUESSES_KEY=...
    export GUESSES_X_AUTH_TOKEN=...
    export GUESSES_X_CALLER=...
    export GUESSES_URL_TOKEN=...
    export GUESSES_TOKEN=...
    export GUESSES_KEY_2=...
    export GUESSES_REF=...
    export GUESSES_API_KEY=...
    export GUESSES_APP_SECRET=...
    export GUESSES_CLIENT_SECRET=...
    export GUESSES_PASSWORD=...
    python guesses_tool.py ''{}''
"""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="guesses",
    definition={
        "name": "guesses",
        "description": "",
        "url": "http://api.invalid/databases/********/rows?token=********&key=********&ref=********&page=1",
        "method": "POST",
        "headers": {"X-Auth-Token": "********", "X-Caller": "********", "X-Region": "north"},
        "auth": {"type": "api_key", "key": "********", "in": "header", "name": "X-API-Key"},
        "request_params": {
            "type": "object",
            "properties": {
                "city": {"type": "string"},
                "api_key": {"type": "string", "const": "********"},
            },
        },
        "request_body": {
            "type": "object",
            "properties": {
                "app_secret": {"type": "string", "default": "********"},
                "login": {
                    "type": "object",
                    "properties": {
                        "user": {"type": "string"},
                        "client_secret": {"type": "string", "const": "********"},
                        "password": {"type": "string", "default": "********"},
                    },
                },
            },
        },
        "timeout": 30,
    },
    secrets={
        "auth.key": "GUESSES_KEY",
        "headers.X-Auth-Token": "GUESSES_X_AUTH_TOKEN",
        "headers.X-Caller": "GUESSES_X_CALLER",
        "url.path.2": "GUESSES_URL_TOKEN",
        "url.query.token": "GUESSES_TOKEN",
        "url.query.key": "GUESSES_KEY_2",
        "url.query.ref": "GUESSES_REF",
        "request_params.properties.api_key.const": "GUESSES_API_KEY",
        "request_body.properties.app_secret.default": "GUESSES_APP_SECRET",
        "request_body.properties.login.properties.client_secret.const": "GUESSES_CLIENT_SECRET",
        "request_body.properties.login.properties.password.default": "GUESSES_PASSWORD",
    },
)


class Login(BaseModel):
    model_config = ConfigDict(extra="allow", strict=True)

    user: str | None = None
    client_secret: Literal["********"] = "********"
    password: Literal["********"] = "********"


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None
    login: Login | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def guesses(arguments: Arguments) -> Any:
    """Call guesses.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:57.606803+00');
INSERT INTO public.tool_versions VALUES ('5cd6e333-4048-4373-85cb-e89aa6305689', 1, '{"name":"plain_word","description":"","url":"http://api.invalid/search?key=********","method":"GET","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}', '"""The plain_word tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export PLAIN_WORD_KEY=...
    python plain_word_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="plain_word",
    definition={
        "name": "plain_word",
        "description": "",
        "url": "http://api.invalid/search?key=********",
        "method": "GET",
        "headers": {},
        "auth": {"type": "none"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "timeout": 30,
    },
    secrets={"url.query.key": "PLAIN_WORD_KEY"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def plain_word(arguments: Arguments) -> Any:
    """Call plain_word.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:57.444741+00');
INSERT INTO public.tool_versions VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', 1, '{"name":"versioned","description":"","url":"http://api.invalid/v1/items","method":"GET","headers":{"X-Auth-Token":"********"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"response_mapping":{"success_field":"ok","data_field":"items","select":"[].name"},"timeout":30,"retry":{"max_attempts":2,"delay_seconds":0.0}}', '"""The versioned tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export VERSIONED_KEY=...
    export VERSIONED_X_AUTH_TOKEN=...
    python versioned_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="versioned",
    definition={
        "name": "versioned",
        "description": "",
        "url": "http://api.invalid/v1/items",
        "method": "GET",
        "headers": {"X-Auth-Token": "********"},
        "auth": {"type": "api_key", "key": "********", "in": "header", "name": "X-API-Key"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "response_mapping": {"success_field": "ok", "data_field": "items", "select": "[].name"},
        "timeout": 30,
        "retry": {"max_attempts": 2, "delay_seconds": 0.0},
    },
    secrets={"auth.key": "VERSIONED_KEY", "headers.X-Auth-Token": "VERSIONED_X_AUTH_TOKEN"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def versioned(arguments: Arguments) -> Any:
    """Call versioned.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:57.739312+00');
INSERT INTO public.tool_versions VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', 2, '{"name":"versioned","description":"","url":"http://api.invalid/v2/items","method":"GET","headers":{"X-Auth-Token":"********"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"response_mapping":{"success_field":"ok","data_field":"items","select":"[].name"},"timeout":20,"retry":{"max_attempts":2,"delay_seconds":0.0}}', '"""The versioned tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export VERSIONED_KEY=...
    export VERSIONED_X_AUTH_TOKEN=...
    python versioned_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="versioned",
    definition={
        "name": "versioned",
        "description": "",
        "url": "http://api.invalid/v2/items",
        "method": "GET",
        "headers": {"X-Auth-Token": "********"},
        "auth": {"type": "api_key", "key": "********", "in": "header", "name": "X-API-Key"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "response_mapping": {"success_field": "ok", "data_field": "items", "select": "[].name"},
        "timeout": 20,
        "retry": {"max_attempts": 2, "delay_seconds": 0.0},
    },
    secrets={"auth.key": "VERSIONED_KEY", "headers.X-Auth-Token": "VERSIONED_X_AUTH_TOKEN"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def versioned(arguments: Arguments) -> Any:
    """Call versioned.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:57.84869+00');
INSERT INTO public.tool_versions VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', 3, '{"name":"versioned","description":"","url":"http://api.invalid/v2/items","method":"GET","headers":{"X-Auth-Token":"********"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"response_mapping":{"success_field":"ok","data_field":"items","select":"[].name"},"timeout":20,"retry":{"max_attempts":2,"delay_seconds":0.0}}', '"""The versioned tool, generated by Toolcrib. It holds no secret.

With Toolcrib installed, import it, or save it and run it with its arguments as JSON:

    export VERSIONED_KEY=...
    export VERSIONED_X_AUTH_TOKEN=...
    python versioned_tool.py ''{}''
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from toolcrib.standalone import StandaloneTool

TOOL = StandaloneTool(
    name="versioned",
    definition={
        "name": "versioned",
        "description": "",
        "url": "http://api.invalid/v2/items",
        "method": "GET",
        "headers": {"X-Auth-Token": "********"},
        "auth": {"type": "api_key", "key": "********", "in": "header", "name": "X-API-Key"},
        "request_params": {"type": "object", "properties": {"city": {"type": "string"}}},
        "response_mapping": {"success_field": "ok", "data_field": "items", "select": "[].name"},
        "timeout": 20,
        "retry": {"max_attempts": 2, "delay_seconds": 0.0},
    },
    secrets={"auth.key": "VERSIONED_KEY", "headers.X-Auth-Token": "VERSIONED_X_AUTH_TOKEN"},
)


class Arguments(BaseModel):
    """The arguments of one call."""

    model_config = ConfigDict(extra="forbid", strict=True)

    city: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, arguments: Any) -> Any:
        return TOOL.tidy(arguments)


async def versioned(arguments: Arguments) -> Any:
    """Call versioned.

    Returns the API''s reply after response_mapping. Raises toolcrib.errors.Refusal if nothing
    could be sent, and toolcrib.errors.CallError if the call failed.
    """
    return await TOOL.call(arguments)


if __name__ == "__main__":
    TOOL.main()
', '2027-01-04 15:42:57.987728+00');
INSERT INTO public.tools VALUES ('0c2e4e13-85a3-4fdb-8c2d-4c63c1d081c6', 'tool-1637e4df78d012ee0c0e', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'key_in_header', 1, 'c04355ad3126acff9e5fb0ee5540ab61d757466cf30c1386d0cd5953e75cad14', 'gAAAAABrO73_vXp5mURhEAr-SFqIhOoD1-qrp-o9fInx5V_xccx7Dh4BPtP1kK0vt4vpUQlB7DLGDovv6LqHrfdBWRDLQ8Rd78whA9Iuf91L8mZOXkYoXTDOqgxeYWWK3cJd1gBLPqlXOgWsp9b-vf8qsEhWDSprZuabGaaQ2Bj4c9W9vTYo3pA=');
INSERT INTO public.tools VALUES ('6e700b02-650a-4e44-938d-271a50fee298', 'tool-04b6e5d786c3734deb19', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'key_in_query', 1, 'd90a5e5c5dde8be5dcf371f7c180d1a1f00e79bd77ee704a8996587f723c6c21', 'gAAAAABrO73_9Lmfg6pxMa4hXsVpDkOZQWhPIR4qulM-JftnPHMeGWYJlv7JJecXcOoqUVYdsmfe-n2eskmG8Wup2ogenBaAAfYH5R4rm41cNXPFtDrnVXxKK2K1iDSr119lbMB_8Y-bPQesD_Kg-PnLof336qk9oUsIbivGpK2iWg3YSz-EXWg=');
INSERT INTO public.tools VALUES ('5aed49c8-a49d-476c-b51e-f4c1f099016e', 'tool-845597e0b99ccf2357ca', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'key_in_body', 1, 'c5d24609b044c7c95c295a7869c2f21f2cfd8e12fe2f71a4d0a8c188ffb2ba96', 'gAAAAABrO73_TQHE3bAizfKRB9p-t-YL-5MtnQnJJ7rLvUrw1JQTksQOG6xnN3uKPZSphMFLPyAsH1jlYw6yY4h5K5ocadixa2jhXdcwP5V9w47xuammSk2SEG4vwTQfAC1QW8dCCkEcS_az42qwqcE2YVhW9nol7e6WPx-H4BzowVlC4coRlF8=');
INSERT INTO public.tools VALUES ('8bcca2d9-277f-4e9d-b7d4-85c1a1b99468', 'tool-e52ef7057006f6a4a876', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'key_in_path', 1, '6e97c750c74670b20322164bc3673ff4f39c5ff0e09c440281d9168aa2068434', 'gAAAAABrO73_Nyz4VXpKdUOT_LsUBSoiCwT-VZXUCRyYdxvhV1rKm79ERXzXEwUD0isygb8aXvnqkcJMhDX0geUmlqqb3LHoyHcP4L5-1JSuc8tJrfBsMvcNlIORMNi7eVAMQlqj0y8sbtPs0qWjtZ2Q-D9sBr_oOA==');
INSERT INTO public.tools VALUES ('25785795-08dd-42cf-8883-88f2c0847c5b', 'tool-925a0b481831567d11f4', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'bearer', 1, '137ecdeb3611635fe8943f63d704ada03119dab2c44eb7c8ecf3970f958f1354', 'gAAAAABrO73_QgoKRKuYSkYM3UCENjI0hTVZ2E-4xT_HxsjaxOSB-fGplJFayjBMefvPyqI-VChCptkfsmVlxx7wVKZDmShvdv9yssVxe5p3MaqflOwGhXP2lc3qwYzDR9p2r2Bf6eA1L1HtqfPJJC_dkXpqXUClCw==');
INSERT INTO public.tools VALUES ('2c2d277b-38ce-4a3b-82c7-83ca1de94ee1', 'tool-9b137596ab7353004496', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'basic', 1, '16c67d2b37b741b3f73b198dbed5bd44cacccfcc19c3b8125fca091038506c87', 'gAAAAABrO74Aesqc-EV3Xazk1H1b6PCnGDHX8Doq4ovvgq5zZ1MuXQdcy6HpJtjmTnceoCNrrKR61atFdTgInkPAW02Rt2uG5tMdqA7HW2Iq1ph7aiZcMI1hvihAyUbLhN1ILfrC_jfpOz-rAudzZaw5eEX9ztpYCQ==');
INSERT INTO public.tools VALUES ('4a267f66-b354-4d66-8eeb-54039267d9ad', 'tool-7458d3853af62ae89398', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'basic_without_password', 1, '91f1a891bc3084a8b61e8e32b52a9217eea0fc16754b52fbb69eb6bde6a53d83', 'gAAAAABrO74Ag4Ium7PNYkut36e0ZKXt2QsRXuPnaTN8WU4koIzbLukS0KacxfrtZocvWKO0h0VNapgdAUrKzVhmY8jta7d2hSl_ggLbrSnLL1L2AckmSJ-93GqzniPJtjptfDdq-1-TBXQxBg5knr6Ln0zwX0fHTw==');
INSERT INTO public.tools VALUES ('0d7a0348-2f0b-4573-8056-d013daa438d4', 'tool-ec8a440dbbbb81914fe1', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'oauth2', 1, '88eba8051d13682dfb0f3425cd83ee51d6f347e0e8e1927d3d8d9c38d4adae2c', 'gAAAAABrO74AN-oWxOTVDGU0uQmFUi4Pteb3kwAviL5CdIex4vDK1gBexYT14dDPxitoJrfBQzp2UvaCr3cyAbKQDD1yOPwiGgJTHkArLWprIVNL53OeAInCdkc5GRR6FQNqiXzQCNUdBNAhsCbNydvqe5Lef7_8RZENdlSiotZH8hqlScn9OPioQwBJOiQ-xAjlycuB4WqwBvYG0uX3da_olrWHuP6PQWWGlDbAyQvOE7z2hALSes7UUl-5Ui8H9cA6SNGSaYkkW17mCA0jCJM6v4GnXFiNGcS27tw93hHOEu0tyPkt2TIDRS5Z0j-Hq2v7nK-XM8Tl');
INSERT INTO public.tools VALUES ('11a1790f-3a8e-493f-a514-c50730c1c4bc', 'tool-25c7990beeb29a922759', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'tian_qi_without_auth', 1, '11e81e0c3958a24a604875e7a91271a1b66f1e96cdb01f92db7e8de4a7cd70e5', 'gAAAAABrO74A9IKFHBb8ocrm0n1fYCU4GFyKQg7W85gYvJw5kwoQAAa4FxTGQZC4N4ew_tReJB2xos4Ru3K8-zP8Jwq4mu0k9A==');
INSERT INTO public.tools VALUES ('d7877e4b-b214-40c2-b3c1-a1a1964f40f9', 'tool-f21fc17175abbece16f7', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'own_host', 1, '24c5ff799e0dde14f8f5ce7f4495fe31559b7b87764f9f8a28329c1aeabb1ace', 'gAAAAABrO74AMJoxcKGgEYjv2bzmWdlkAI-vgI1M7V1C8sQ-fN4bm7ylnM_D0KXKbAwp2OcUlar4OFNFrZ9Fpng9r7uaiXJlD9TrSkWxH-4uh6pt-6ptL-t8gevjuXf2n45DiEXU-jcPEvDJ32FITU_XdLwYOtqiUpupk85QzCS1pzJE2ybdgcg=');
INSERT INTO public.tools VALUES ('aa9e039b-9922-4f69-89a7-ba7a9385ff44', 'tool-c1d33738d4c1d15fc583', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'webhook', 1, 'ac1a67be0c4d8c20026e77be2669713a7cd60ba1503259e12a756b09df09cb55', 'gAAAAABrO74BKgKokGd2fDNxWBkooZ138Cy-A-pl1WK8DYNJl6kn53eqGNXVYmdmo57fGV9iP_JrJ8s2P21ia8HqLKO94o1v64HR2VXD5a_WHSOTZPZhlG3sg-q3b9VgZjkSLmR_4QQpKSWSatPopgFacaKm7dWdcQ==');
INSERT INTO public.tools VALUES ('ed3c76b9-8a7b-4ad9-872b-ce334664d31c', 'tool-56b7050245729c6e313d', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'bot', 1, '49dbfcafe9ea0e91e6457d284efe011c3a812cc838d3be8b3d14ecdf567790c7', 'gAAAAABrO74BXw20WFUWh8X8OHGSRL_ezScDvku_JAa_6Dlhh_kjNxj08YCkx39tK7PSEN5oxVHF7aQ2X2rHe1FC6OxRfj06Cayker-Wbn0LCtAcZ3zfHzlPDG1Xq4XcdPrxW6I6uI_Wlwv0xlAT15ZOdAK_Ifth1dJXpRpXPa0ZSw1LL60-36Q=');
INSERT INTO public.tools VALUES ('c7eb35d3-a438-4291-8ac9-7860ff437a5a', 'tool-1619a9053fc6c3ee3bf2', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'uuid_alone', 1, '48f43690766babfaa52967a66de38c7e0303a4ba00afee607f06431930163854', 'gAAAAABrO74BtBnymOuEYAnixc1-3lv_ml7DkFCufUPs1Xi1aXTtoxRCrFiKOzKINIzvJ2O-0T5kCXkXM_htXY8qxZuAPjsCZwg45dKFTrnFcoHLCQHBO7oqH36FsN8CNwmaYtLL_JeWJ2mh2YHFT51lBj4ABHQb-0ia-BbOoszRp7Ux75IPQdQ=');
INSERT INTO public.tools VALUES ('5cd6e333-4048-4373-85cb-e89aa6305689', 'tool-9adf1533e0c0099858b7', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'plain_word', 1, 'a3c339b034c4400aa05f1acca42780594008899f245644a9a0bb6f7e72f8eb4a', 'gAAAAABrO74BduNXt059gezPLaQI5CW1GgzdAnGrjW_GHvRH_B8oYuR8vnmHZOSNbOIjYzYGouY4U7WrhIbcFVDdgAi0exyyh9mMqY-z3eKvd0Q_3wzmW7U9agv58MweNiOpEZ6olLnD');
INSERT INTO public.tools VALUES ('db72f85d-03c4-45da-8cf2-b0cc4bb0291b', 'tool-73f60c99300c9e5d8b6d', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'guesses', 1, '25ab3687a0bbdaa8c7c6b90bda315b3485092d2f0be5ea4019c1034d03dc22d2', 'gAAAAABrO74BtkGCyzW-pT47m68JnGeGvrBpa6cwdPO4gav-PrZVNHUMnfBYJCTN_dk72aVCBL6R3Hu2xiYs9GRzhmkfE-XyxgeVPUK47F5OInk9X_XmcCl5CIQSnmKVp4ERzxgcmq1VdNPxU-886f5FARpZaMXnK4qjdnoX4giF3l0rCASOCGZ7_XoKwZfhtfeOwUwZbDoKmVd1n7_e250fLaOqZOSPyJ7XhYyXAhQqT6qbwO-FPar3bi454kd_gAT4ACbmVOgGOj4QRRTL7fe_4SDfT87dhCOA-s_Gw_PBzpCmzMkF_Fie3ZXyUisGL_mmILdyLRgurpAH4xuQpP3dojOdKaiW0FkAozSTLqBX38gq7DcIrORL3XBUSs-13qUzHaWKwFr02f-wCH5GZ-wwMUwMnvT6yo3XREIusy-6OGn-50QctOt7jEU8nCXAtaKOLAyGiqXTW3HqiOJ-LLGehxvGmGlW4YoXArErs2ekcAiaJatRWQKo0n7V4hTXSfbOsc9AK98vGBYgA-3c9XsL0sj5-iOlYFup5yF2cPrzKhlhFtw1TMsCS-9qkMy9PxS4V2Xv2q2xUhD38Td66qFQexaEZ0f_ILipLz8_MTWuedvNkXLDp0JXThrKWiE9rITW0u9SoixTOaSsaEi1AgH8j-qEkmCPO3rNcWiUTrUuqxT3eEKnWN0HCqdARgfTh2IFsjAeBzC3k89e6x1nlwT74uTl0DVf5kivTBXoGM3kpCysyv1qTsIBOk9rlVPTlsrCD_z01iw94iLx_4GJkf_3KHDe2VNrpExwCBv6YBxYu6xUS4KUPS52H6LPF0LcCHCyePk1vCb0Urn3GY3bqPcSx_y2fxhC3zuYYL-uCDxYRiIiQq8PO3-ayUsYFX5Hz5nUZ1wueQAPBQltVjdfuraWSqI-EPXJgk-8ViFdL_qc8dPaB-R2TZnqytlz8UAzRsywwt2FuNNvDnFc6eGYrd7ppiRhMNYWDx8MHoz50kJFI1RNgNdpFxF5d8-FzJOaOOt57TFbcowtlgrXZ6pQ2vdK6gv7H7Mjvc4s9Zde7isI66r38AZx7zW23yt9h2hNHiSqi4vBPlhUtuFgm_GuTG-0Rd0LcXidbK7UyL-saorL59kZWzQ1R0Q=');
INSERT INTO public.tools VALUES ('41677ead-b6eb-4033-bac6-ec3cab288115', 'tool-2e65f26bbcd359784901', '080ba4f6-bf53-492a-94ec-b57a52855583', 'e69aab20-c7fd-4056-ae1c-e6f7c836872b', 'versioned', 3, '13b70f240a346e4a120b3a642777f52bd1f79115264541d24c72d8fb7c1aa578', 'gAAAAABrO74BcGCKY5TuSVIYbBxMacTDddne85WNRm7QAwdSmwQi8aWxvuFKvXJmXQWQirGbDej_XE1iuYGUZUj4mZ0gpC2suBpZSrs17ObjGZ0Igjpd70te3708B2KJa4uRrczqLb8jIhOuW-WRKfKtAsuepXiv614D_Z5I-oGPgwqd1uQU_xtFTui6CRwAKgKiG1CDjLMxv7SwwHK12CEluPNTodNNXfkYB1a2EfLW-Ag-Rz-uuOLdI9Qs45YXcuulqyBiUD9F');
SELECT pg_catalog.setval('public.key_check_id_seq', 1, false);
ALTER TABLE ONLY public.manager_alembic_version
    ADD CONSTRAINT manager_alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.chat_counts
    ADD CONSTRAINT pk_chat_counts PRIMARY KEY (user_id, day);
ALTER TABLE ONLY public.deployed_agents
    ADD CONSTRAINT pk_deployed_agents PRIMARY KEY (id);
ALTER TABLE ONLY public.disabled_users
    ADD CONSTRAINT pk_disabled_users PRIMARY KEY (user_id);
ALTER TABLE ONLY public.fences
    ADD CONSTRAINT pk_fences PRIMARY KEY (change_id);
ALTER TABLE ONLY public.grant_agents
    ADD CONSTRAINT pk_grant_agents PRIMARY KEY (grant_id, agent_id);
ALTER TABLE ONLY public.grant_tools
    ADD CONSTRAINT pk_grant_tools PRIMARY KEY (grant_id, tool_id);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT pk_grants PRIMARY KEY (id);
ALTER TABLE ONLY public.key_check
    ADD CONSTRAINT pk_key_check PRIMARY KEY (id);
ALTER TABLE ONLY public.paused_chats
    ADD CONSTRAINT pk_paused_chats PRIMARY KEY (id);
ALTER TABLE ONLY public.tool_call_tallies
    ADD CONSTRAINT pk_tool_call_tallies PRIMARY KEY (tool_id, seconds, start);
ALTER TABLE ONLY public.tool_calls
    ADD CONSTRAINT pk_tool_calls PRIMARY KEY (tool_id, failed, number);
ALTER TABLE ONLY public.tool_versions
    ADD CONSTRAINT pk_tool_versions PRIMARY KEY (tool_id, version);
ALTER TABLE ONLY public.tools
    ADD CONSTRAINT pk_tools PRIMARY KEY (id);
ALTER TABLE ONLY public.deployed_agents
    ADD CONSTRAINT uq_deployed_agents_user_id_name UNIQUE (user_id, name);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT uq_grants_key_hash UNIQUE (key_hash);
ALTER TABLE ONLY public.tools
    ADD CONSTRAINT uq_tools_ref UNIQUE (ref);
ALTER TABLE ONLY public.tools
    ADD CONSTRAINT uq_tools_user_id_function_name UNIQUE (user_id, function_name);
CREATE INDEX ix_fences_at ON public.fences USING btree (at);
CREATE INDEX ix_grant_agents_agent_id ON public.grant_agents USING btree (agent_id);
CREATE INDEX ix_grant_tools_tool_id ON public.grant_tools USING btree (tool_id);
CREATE INDEX ix_paused_chats_agent_id ON public.paused_chats USING btree (agent_id);
CREATE INDEX ix_tool_call_tallies_expires ON public.tool_call_tallies USING btree (expires);
CREATE INDEX ix_tool_calls_at_ms ON public.tool_calls USING btree (at_ms);
ALTER TABLE ONLY public.deployed_agents
    ADD CONSTRAINT fk_deployed_agents_id FOREIGN KEY (id) REFERENCES public.grants(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grant_agents
    ADD CONSTRAINT fk_grant_agents_agent_id FOREIGN KEY (agent_id) REFERENCES public.deployed_agents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grant_agents
    ADD CONSTRAINT fk_grant_agents_grant_id FOREIGN KEY (grant_id) REFERENCES public.grants(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grant_tools
    ADD CONSTRAINT fk_grant_tools_grant_id FOREIGN KEY (grant_id) REFERENCES public.grants(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grant_tools
    ADD CONSTRAINT fk_grant_tools_tool_id FOREIGN KEY (tool_id) REFERENCES public.tools(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.paused_chats
    ADD CONSTRAINT fk_paused_chats_agent_id FOREIGN KEY (agent_id) REFERENCES public.deployed_agents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tool_call_tallies
    ADD CONSTRAINT fk_tool_call_tallies_tool_id FOREIGN KEY (tool_id) REFERENCES public.tools(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tool_calls
    ADD CONSTRAINT fk_tool_calls_tool_id FOREIGN KEY (tool_id) REFERENCES public.tools(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tool_versions
    ADD CONSTRAINT fk_tool_versions_tool_id FOREIGN KEY (tool_id) REFERENCES public.tools(id) ON DELETE CASCADE;
