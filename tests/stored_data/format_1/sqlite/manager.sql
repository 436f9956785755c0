BEGIN TRANSACTION;
CREATE TABLE chat_counts (
	user_id VARCHAR(100) NOT NULL, 
	day DATE NOT NULL, 
	chats INTEGER NOT NULL, 
	CONSTRAINT pk_chat_counts PRIMARY KEY (user_id, day)
);
INSERT INTO "chat_counts" VALUES('cfd38083-eb9b-459c-af83-4482833c8c53','2027-01-04',1);
CREATE TABLE deployed_agents (
	id VARCHAR(36) NOT NULL, 
	user_id VARCHAR(100) NOT NULL, 
	name VARCHAR(100) NOT NULL, 
	config TEXT NOT NULL, 
	sealed_environment TEXT NOT NULL, 
	CONSTRAINT pk_deployed_agents PRIMARY KEY (id), 
	CONSTRAINT fk_deployed_agents_id FOREIGN KEY(id) REFERENCES grants (id) ON DELETE CASCADE, 
	CONSTRAINT uq_deployed_agents_user_id_name UNIQUE (user_id, name)
);
INSERT INTO "deployed_agents" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','cfd38083-eb9b-459c-af83-4482833c8c53','helper','{"user_id":"cfd38083-eb9b-459c-af83-4482833c8c53","cpu_request":"100m","cpu_limit":"1000m","memory_request":"128Mi","memory_limit":"1Gi","replicas":1}','gAAAAABrO73dqjtHgpmH_q9gFkzWsjdXx2lDRchcNUABsREFUiZgDMdHJD1dSR64pwJBNbApvFxOt53AJN24yXIMzk1Jms-dzzkXwy7QVr2f4wCor3EU90WDW5qDnn0o6tqXZWAkFF88_hEuJhXCMuYfa9pImW3aeUBt_oxF3jcHvNGPJWwLCxrisIKIactXAROksNMYHmrTmJfECEid_71jBY3LPniTaT-nrCYUzu-2-tPHf3OfnAuYiCi6P3ci_Wsy1ZVIm9XQcMUc1Nu22XhMFl9LSWEGOz6qMOkku-Pn7Y29bzbsPjZVupNU6pBtv-74SCJlNsCbbF89co76NLR7CmEDnREEUgEHc4cKR73xlU395g-RhVM6ZtuPH377xWHinhmjPFBBE9avBUQsGe3ZlSBTeR_6pRkpiMoSNUUcNBzcAqRDhZI=');
CREATE TABLE disabled_users (
	user_id VARCHAR(100) NOT NULL, 
	CONSTRAINT pk_disabled_users PRIMARY KEY (user_id)
);
CREATE TABLE fences (
	change_id VARCHAR(36) NOT NULL, 
	attempt INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_fences PRIMARY KEY (change_id)
);
INSERT INTO "fences" VALUES('2405a37e-8155-4d2a-bed6-b75a03a79e88',1,'2027-01-04 15:42:18.710360');
INSERT INTO "fences" VALUES('1bea4302-96eb-4e30-b40c-56200eb770ac',1,'2027-01-04 15:42:18.966433');
INSERT INTO "fences" VALUES('4e9a561f-fece-4985-ad50-61ba74b8d831',1,'2027-01-04 15:42:19.145857');
INSERT INTO "fences" VALUES('62f4331e-dd6c-44e6-83e4-ca8002fb492c',1,'2027-01-04 15:42:19.303514');
INSERT INTO "fences" VALUES('b3bda7da-b56d-40a3-aea1-48ad105a31f8',1,'2027-01-04 15:42:19.452977');
INSERT INTO "fences" VALUES('3d8e9017-34e9-4cd6-bf31-81570ef5d396',1,'2027-01-04 15:42:19.590203');
INSERT INTO "fences" VALUES('39442c3a-cea2-4a68-897b-244218685c7d',1,'2027-01-04 15:42:19.727509');
INSERT INTO "fences" VALUES('6e4c9241-2e32-4313-9803-47c562d0c7f7',1,'2027-01-04 15:42:19.875584');
INSERT INTO "fences" VALUES('dd1b5d6d-c817-4d2d-a5b3-633f366305ad',1,'2027-01-04 15:42:20.061591');
INSERT INTO "fences" VALUES('588936e3-f50b-473a-a227-03c88dda5713',1,'2027-01-04 15:42:20.233990');
INSERT INTO "fences" VALUES('5c5d80de-a778-4630-b0ab-fbb8dabb1654',1,'2027-01-04 15:42:20.389512');
INSERT INTO "fences" VALUES('56083820-d235-4e80-a4a8-839701a3e611',1,'2027-01-04 15:42:20.534948');
INSERT INTO "fences" VALUES('63cd77f1-b39d-49ce-b36d-657a642922cd',1,'2027-01-04 15:42:20.671093');
INSERT INTO "fences" VALUES('c7fee67c-9960-4482-9faa-41f53ea3ce81',1,'2027-01-04 15:42:20.806599');
INSERT INTO "fences" VALUES('a03d9e71-5c7a-4f6a-a835-ab3d6706fc90',1,'2027-01-04 15:42:20.970573');
INSERT INTO "fences" VALUES('25970c16-25f4-405a-bbbf-6bd5e5ea638f',1,'2027-01-04 15:42:21.179239');
INSERT INTO "fences" VALUES('03472fe0-66eb-47f7-b5cc-5c00871b0be8',1,'2027-01-04 15:42:21.321355');
INSERT INTO "fences" VALUES('76849231-229a-4d60-8263-9a2ae95ecc58',1,'2027-01-04 15:42:21.447638');
INSERT INTO "fences" VALUES('7e47add3-fc29-450a-9812-02aea5ccfe78',1,'2027-01-04 15:42:21.635525');
INSERT INTO "fences" VALUES('5dd133a5-3b48-4bab-8427-d1096c628a25',1,'2027-01-04 15:42:21.751970');
CREATE TABLE grant_agents (
	grant_id VARCHAR(36) NOT NULL, 
	agent_id VARCHAR(36) NOT NULL, 
	CONSTRAINT pk_grant_agents PRIMARY KEY (grant_id, agent_id), 
	CONSTRAINT fk_grant_agents_agent_id FOREIGN KEY(agent_id) REFERENCES deployed_agents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_grant_agents_grant_id FOREIGN KEY(grant_id) REFERENCES grants (id) ON DELETE CASCADE
);
INSERT INTO "grant_agents" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','77706ec0-484e-4418-84d2-3705fa65c3b6');
CREATE TABLE grant_tools (
	grant_id VARCHAR(36) NOT NULL, 
	tool_id VARCHAR(36) NOT NULL, 
	CONSTRAINT pk_grant_tools PRIMARY KEY (grant_id, tool_id), 
	CONSTRAINT fk_grant_tools_grant_id FOREIGN KEY(grant_id) REFERENCES grants (id) ON DELETE CASCADE, 
	CONSTRAINT fk_grant_tools_tool_id FOREIGN KEY(tool_id) REFERENCES tools (id) ON DELETE CASCADE
);
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','de7a428b-c991-4c36-a77d-94edc13f774a');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','dbb56ffd-8b26-4f55-b8e7-34d783d795ad');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','bbf50c47-2e06-4a1d-9ac5-9d4ac017f233');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','a227899d-e090-4d34-be0d-bbacaeebd134');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','b1b739d8-6934-4e88-9b3f-97cfb5b77936');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','9cda6eea-3eb9-4381-9962-2d3c6e83e37e');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','e13de0b1-03b8-4c01-900c-4549d6c0a804');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','903cde16-82c6-4cc7-8035-e23675d4d82e');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','02a994a2-6e7a-4e32-a822-9ce86e543a24');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','3820d655-6ec0-4cf4-9e4b-8d36835fcc5f');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','3dba4bbf-a8b8-4b2a-9fa4-2a60428d9a8f');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','9913d953-f999-4f7e-9ede-d4e2f0e861e6');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','e34ed6d3-de7a-47d2-a6d7-a6a211907e0a');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','f82a2b46-6302-4983-bf14-a4c07bb989c9');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','eb18e35b-8911-4b1f-a1ce-888d93bbe47e');
INSERT INTO "grant_tools" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','51725bc0-89a6-4ae2-8173-30d0cea459fb');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','de7a428b-c991-4c36-a77d-94edc13f774a');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','dbb56ffd-8b26-4f55-b8e7-34d783d795ad');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','bbf50c47-2e06-4a1d-9ac5-9d4ac017f233');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','a227899d-e090-4d34-be0d-bbacaeebd134');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','b1b739d8-6934-4e88-9b3f-97cfb5b77936');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','9cda6eea-3eb9-4381-9962-2d3c6e83e37e');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','e13de0b1-03b8-4c01-900c-4549d6c0a804');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','903cde16-82c6-4cc7-8035-e23675d4d82e');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','02a994a2-6e7a-4e32-a822-9ce86e543a24');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','3820d655-6ec0-4cf4-9e4b-8d36835fcc5f');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','3dba4bbf-a8b8-4b2a-9fa4-2a60428d9a8f');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','9913d953-f999-4f7e-9ede-d4e2f0e861e6');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','e34ed6d3-de7a-47d2-a6d7-a6a211907e0a');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','f82a2b46-6302-4983-bf14-a4c07bb989c9');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','eb18e35b-8911-4b1f-a1ce-888d93bbe47e');
INSERT INTO "grant_tools" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','51725bc0-89a6-4ae2-8173-30d0cea459fb');
CREATE TABLE grants (
	id VARCHAR(36) NOT NULL, 
	user_id VARCHAR(100) NOT NULL, 
	key_hash VARCHAR(64) NOT NULL, 
	calls_per_minute INTEGER, 
	CONSTRAINT pk_grants PRIMARY KEY (id), 
	CONSTRAINT uq_grants_key_hash UNIQUE (key_hash)
);
INSERT INTO "grants" VALUES('77706ec0-484e-4418-84d2-3705fa65c3b6','cfd38083-eb9b-459c-af83-4482833c8c53','3c7fdb6ec812d9bad1d704c0cf0843505d1daa4d597ec6835c93dab218df27b3',NULL);
INSERT INTO "grants" VALUES('247dd71c-3738-4c2b-bf5f-76cf185c13c2','cfd38083-eb9b-459c-af83-4482833c8c53','439c2e6fa38a45955e0c1732739a498e80533c144d9b8ed71b62887a6c6f5e30',5000);
CREATE TABLE key_check (
	id INTEGER NOT NULL, 
	sealed TEXT NOT NULL, 
	CONSTRAINT pk_key_check PRIMARY KEY (id)
);
INSERT INTO "key_check" VALUES(1,'gAAAAABrO73ZISA4QYHbfA98d9gUCP4JjSRlJr1-6X6K6l0D4-8xk4fKlB639wzloXHZYTa4nytk6vvYLp0Ujtxqjsh20V955g==');
CREATE TABLE manager_alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT manager_alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "manager_alembic_version" VALUES('0001');
CREATE TABLE paused_chats (
	id VARCHAR(36) NOT NULL, 
	agent_id VARCHAR(36) NOT NULL, 
	sealed TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_paused_chats PRIMARY KEY (id), 
	CONSTRAINT fk_paused_chats_agent_id FOREIGN KEY(agent_id) REFERENCES deployed_agents (id) ON DELETE CASCADE
);
CREATE TABLE tool_call_tallies (
	tool_id VARCHAR(36) NOT NULL, 
	seconds INTEGER NOT NULL, 
	start BIGINT NOT NULL, 
	expires BIGINT NOT NULL, 
	calls BIGINT NOT NULL, 
	errors BIGINT NOT NULL, 
	tally TEXT NOT NULL, 
	CONSTRAINT pk_tool_call_tallies PRIMARY KEY (tool_id, seconds, start), 
	CONSTRAINT fk_tool_call_tallies_tool_id FOREIGN KEY(tool_id) REFERENCES tools (id) ON DELETE CASCADE
);
INSERT INTO "tool_call_tallies" VALUES('e13de0b1-03b8-4c01-900c-4549d6c0a804',60,1799077320,1799080920,1,0,'[{"ok":1},{"31":1},17]');
INSERT INTO "tool_call_tallies" VALUES('e13de0b1-03b8-4c01-900c-4549d6c0a804',3600,1799074800,1801666800,1,0,'[{"ok":1},{"31":1},17]');
INSERT INTO "tool_call_tallies" VALUES('02a994a2-6e7a-4e32-a822-9ce86e543a24',60,1799077320,1799080920,1,0,'[{"ok":1},{"18":1},5]');
INSERT INTO "tool_call_tallies" VALUES('02a994a2-6e7a-4e32-a822-9ce86e543a24',3600,1799074800,1801666800,1,0,'[{"ok":1},{"18":1},5]');
INSERT INTO "tool_call_tallies" VALUES('9cda6eea-3eb9-4381-9962-2d3c6e83e37e',60,1799077320,1799080920,1,0,'[{"ok":1},{"8":1},2]');
INSERT INTO "tool_call_tallies" VALUES('9cda6eea-3eb9-4381-9962-2d3c6e83e37e',3600,1799074800,1801666800,1,0,'[{"ok":1},{"8":1},2]');
INSERT INTO "tool_call_tallies" VALUES('903cde16-82c6-4cc7-8035-e23675d4d82e',60,1799077320,1799080920,1,0,'[{"ok":1},{"18":1},5]');
INSERT INTO "tool_call_tallies" VALUES('903cde16-82c6-4cc7-8035-e23675d4d82e',3600,1799074800,1801666800,1,0,'[{"ok":1},{"18":1},5]');
INSERT INTO "tool_call_tallies" VALUES('bbf50c47-2e06-4a1d-9ac5-9d4ac017f233',60,1799077320,1799080920,1,0,'[{"ok":1},{"8":1},2]');
INSERT INTO "tool_call_tallies" VALUES('bbf50c47-2e06-4a1d-9ac5-9d4ac017f233',3600,1799074800,1801666800,1,0,'[{"ok":1},{"8":1},2]');
INSERT INTO "tool_call_tallies" VALUES('de7a428b-c991-4c36-a77d-94edc13f774a',60,1799077320,1799080920,1,0,'[{"ok":1},{"21":1},7]');
INSERT INTO "tool_call_tallies" VALUES('de7a428b-c991-4c36-a77d-94edc13f774a',3600,1799074800,1801666800,1,0,'[{"ok":1},{"21":1},7]');
INSERT INTO "tool_call_tallies" VALUES('dbb56ffd-8b26-4f55-b8e7-34d783d795ad',60,1799077320,1799080920,1,0,'[{"ok":1},{"16":1},4]');
INSERT INTO "tool_call_tallies" VALUES('dbb56ffd-8b26-4f55-b8e7-34d783d795ad',3600,1799074800,1801666800,1,0,'[{"ok":1},{"16":1},4]');
INSERT INTO "tool_call_tallies" VALUES('3820d655-6ec0-4cf4-9e4b-8d36835fcc5f',60,1799077320,1799080920,1,0,'[{"ok":1},{"28":1},13]');
INSERT INTO "tool_call_tallies" VALUES('3820d655-6ec0-4cf4-9e4b-8d36835fcc5f',3600,1799074800,1801666800,1,0,'[{"ok":1},{"28":1},13]');
INSERT INTO "tool_call_tallies" VALUES('e34ed6d3-de7a-47d2-a6d7-a6a211907e0a',60,1799077320,1799080920,1,0,'[{"ok":1},{"20":1},6]');
INSERT INTO "tool_call_tallies" VALUES('e34ed6d3-de7a-47d2-a6d7-a6a211907e0a',3600,1799074800,1801666800,1,0,'[{"ok":1},{"20":1},6]');
INSERT INTO "tool_call_tallies" VALUES('3dba4bbf-a8b8-4b2a-9fa4-2a60428d9a8f',60,1799077320,1799080920,1,0,'[{"ok":1},{"18":1},5]');
INSERT INTO "tool_call_tallies" VALUES('3dba4bbf-a8b8-4b2a-9fa4-2a60428d9a8f',3600,1799074800,1801666800,1,0,'[{"ok":1},{"18":1},5]');
INSERT INTO "tool_call_tallies" VALUES('51725bc0-89a6-4ae2-8173-30d0cea459fb',60,1799077320,1799080920,1,0,'[{"ok":1},{"16":1},4]');
INSERT INTO "tool_call_tallies" VALUES('51725bc0-89a6-4ae2-8173-30d0cea459fb',3600,1799074800,1801666800,1,0,'[{"ok":1},{"16":1},4]');
INSERT INTO "tool_call_tallies" VALUES('a227899d-e090-4d34-be0d-bbacaeebd134',60,1799077320,1799080920,1,0,'[{"ok":1},{"24":1},9]');
INSERT INTO "tool_call_tallies" VALUES('a227899d-e090-4d34-be0d-bbacaeebd134',3600,1799074800,1801666800,1,0,'[{"ok":1},{"24":1},9]');
INSERT INTO "tool_call_tallies" VALUES('f82a2b46-6302-4983-bf14-a4c07bb989c9',60,1799077320,1799080920,1,0,'[{"ok":1},{"20":1},6]');
INSERT INTO "tool_call_tallies" VALUES('f82a2b46-6302-4983-bf14-a4c07bb989c9',3600,1799074800,1801666800,1,0,'[{"ok":1},{"20":1},6]');
INSERT INTO "tool_call_tallies" VALUES('9913d953-f999-4f7e-9ede-d4e2f0e861e6',60,1799077320,1799080920,1,0,'[{"ok":1},{"13":1},3]');
INSERT INTO "tool_call_tallies" VALUES('9913d953-f999-4f7e-9ede-d4e2f0e861e6',3600,1799074800,1801666800,1,0,'[{"ok":1},{"13":1},3]');
INSERT INTO "tool_call_tallies" VALUES('b1b739d8-6934-4e88-9b3f-97cfb5b77936',60,1799077320,1799080920,1,0,'[{"ok":1},{"21":1},7]');
INSERT INTO "tool_call_tallies" VALUES('b1b739d8-6934-4e88-9b3f-97cfb5b77936',3600,1799074800,1801666800,1,0,'[{"ok":1},{"21":1},7]');
INSERT INTO "tool_call_tallies" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',60,1799077320,1799080920,7,2,'[{"ok":5,"http_status":1,"invalid_arguments":1},{"26":1,"31":1,"18":1,"8":1,"16":1,"24":1},17]');
INSERT INTO "tool_call_tallies" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',3600,1799074800,1801666800,7,2,'[{"ok":5,"http_status":1,"invalid_arguments":1},{"26":1,"31":1,"18":1,"8":1,"16":1,"24":1},17]');
CREATE TABLE tool_calls (
	tool_id VARCHAR(36) NOT NULL, 
	failed BOOLEAN NOT NULL, 
	number BIGINT NOT NULL, 
	at_ms BIGINT NOT NULL, 
	calls TEXT NOT NULL, 
	CONSTRAINT pk_tool_calls PRIMARY KEY (tool_id, failed, number), 
	CONSTRAINT fk_tool_calls_tool_id FOREIGN KEY(tool_id) REFERENCES tools (id) ON DELETE CASCADE
);
INSERT INTO "tool_calls" VALUES('e13de0b1-03b8-4c01-900c-4549d6c0a804',0,1,1799077338814,'[[1799077338814,1,"test",null,"ok",200,1,17,"7648c0519e4f9e7b"]]');
INSERT INTO "tool_calls" VALUES('02a994a2-6e7a-4e32-a822-9ce86e543a24',0,1,1799077339086,'[[1799077339086,1,"test",null,"ok",200,1,5,"3d20767ba3955ab1"]]');
INSERT INTO "tool_calls" VALUES('9cda6eea-3eb9-4381-9962-2d3c6e83e37e',0,1,1799077339256,'[[1799077339256,1,"test",null,"ok",200,1,2,"bf687bad8237e4ee"]]');
INSERT INTO "tool_calls" VALUES('903cde16-82c6-4cc7-8035-e23675d4d82e',0,1,1799077339387,'[[1799077339387,1,"test",null,"ok",200,1,5,"c5d0556d69bdf34c"]]');
INSERT INTO "tool_calls" VALUES('bbf50c47-2e06-4a1d-9ac5-9d4ac017f233',0,1,1799077339537,'[[1799077339537,1,"test",null,"ok",200,1,2,"0b23aaf09cdcc9a8"]]');
INSERT INTO "tool_calls" VALUES('de7a428b-c991-4c36-a77d-94edc13f774a',0,1,1799077339688,'[[1799077339688,1,"test",null,"ok",200,1,7,"f4c30f35f3b5c3fc"]]');
INSERT INTO "tool_calls" VALUES('dbb56ffd-8b26-4f55-b8e7-34d783d795ad',0,1,1799077339823,'[[1799077339823,1,"test",null,"ok",200,1,4,"65c593089531f2a8"]]');
INSERT INTO "tool_calls" VALUES('3820d655-6ec0-4cf4-9e4b-8d36835fcc5f',0,1,1799077339995,'[[1799077339995,1,"test",null,"ok",200,1,13,"e296574aba50c06a"]]');
INSERT INTO "tool_calls" VALUES('e34ed6d3-de7a-47d2-a6d7-a6a211907e0a',0,1,1799077340178,'[[1799077340178,1,"test",null,"ok",200,1,6,"310a773c0197b98f"]]');
INSERT INTO "tool_calls" VALUES('3dba4bbf-a8b8-4b2a-9fa4-2a60428d9a8f',0,1,1799077340321,'[[1799077340321,1,"test",null,"ok",200,1,5,"a2264c2e6ea8ee5a"]]');
INSERT INTO "tool_calls" VALUES('51725bc0-89a6-4ae2-8173-30d0cea459fb',0,1,1799077340489,'[[1799077340489,1,"test",null,"ok",200,1,4,"0dd0fce3d689f332"]]');
INSERT INTO "tool_calls" VALUES('a227899d-e090-4d34-be0d-bbacaeebd134',0,1,1799077340647,'[[1799077340647,1,"test",null,"ok",200,1,9,"dddafced9af0ddbd"]]');
INSERT INTO "tool_calls" VALUES('f82a2b46-6302-4983-bf14-a4c07bb989c9',0,1,1799077340761,'[[1799077340761,1,"test",null,"ok",200,1,6,"1cf56cc346fc88d8"]]');
INSERT INTO "tool_calls" VALUES('9913d953-f999-4f7e-9ede-d4e2f0e861e6',0,1,1799077340895,'[[1799077340895,1,"test",null,"ok",200,1,3,"59a786f1ad4ed649"]]');
INSERT INTO "tool_calls" VALUES('b1b739d8-6934-4e88-9b3f-97cfb5b77936',0,1,1799077341109,'[[1799077341109,1,"test",null,"ok",200,1,7,"19e4caf1fd983771"]]');
INSERT INTO "tool_calls" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',0,1,1799077341256,'[[1799077341256,1,"test",null,"ok",200,1,9,"41c5620f8b4a5d6a"]]');
INSERT INTO "tool_calls" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',0,2,1799077341386,'[[1799077341386,2,"test",null,"ok",200,1,4,"e888d85a9004850c"]]');
INSERT INTO "tool_calls" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',0,3,1799077341560,'[[1799077341560,3,"test",null,"ok",200,1,2,"b42b2895307ffbe9"]]');
INSERT INTO "tool_calls" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',0,4,1799077341926,'[[1799077341926,3,"mcp","247dd71c-3738-4c2b-bf5f-76cf185c13c2","ok",200,1,5,"022295bdeb5c414c"]]');
INSERT INTO "tool_calls" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',1,2,1799077342018,'[[1799077342000,3,"mcp","247dd71c-3738-4c2b-bf5f-76cf185c13c2","http_status",404,1,17,"e527a9ee6d2f330a"],[1799077342018,3,"mcp","247dd71c-3738-4c2b-bf5f-76cf185c13c2","invalid_arguments",null,0,0,"1e139f516bb9ea69"]]');
INSERT INTO "tool_calls" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',0,5,1799077348843,'[[1799077348843,3,"agent","77706ec0-484e-4418-84d2-3705fa65c3b6","ok",200,1,11,"17648cd571a02764"]]');
CREATE TABLE tool_versions (
	tool_id VARCHAR(36) NOT NULL, 
	version INTEGER NOT NULL, 
	definition TEXT NOT NULL, 
	code TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_tool_versions PRIMARY KEY (tool_id, version), 
	CONSTRAINT fk_tool_versions_tool_id FOREIGN KEY(tool_id) REFERENCES tools (id) ON DELETE CASCADE
);
INSERT INTO "tool_versions" VALUES('e13de0b1-03b8-4c01-900c-4549d6c0a804',1,'{"name":"key_in_header","description":"","url":"http://api.invalid/header","method":"GET","headers":{},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The key_in_header tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:18.714732');
INSERT INTO "tool_versions" VALUES('02a994a2-6e7a-4e32-a822-9ce86e543a24',1,'{"name":"key_in_query","description":"","url":"http://api.invalid/query?units=metric","method":"GET","headers":{},"auth":{"type":"api_key","key":"********","in":"query","name":"appId"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The key_in_query tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:18.970522');
INSERT INTO "tool_versions" VALUES('9cda6eea-3eb9-4381-9962-2d3c6e83e37e',1,'{"name":"key_in_body","description":"","url":"http://api.invalid/body","method":"POST","headers":{},"auth":{"type":"api_key","key":"********","in":"body","name":"accessKey"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"request_body":{"type":"object","properties":{"note":{"type":"string"}}},"timeout":30}','"""The key_in_body tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:19.146451');
INSERT INTO "tool_versions" VALUES('903cde16-82c6-4cc7-8035-e23675d4d82e',1,'{"name":"key_in_path","description":"","url":"http://api.invalid/v6/{key}/latest","method":"GET","headers":{},"auth":{"type":"api_key","key":"********","in":"path","name":"key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The key_in_path tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:19.304175');
INSERT INTO "tool_versions" VALUES('bbf50c47-2e06-4a1d-9ac5-9d4ac017f233',1,'{"name":"bearer","description":"","url":"http://api.invalid/bearer","method":"GET","headers":{},"auth":{"type":"bearer","key":"********"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The bearer tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:19.455147');
INSERT INTO "tool_versions" VALUES('de7a428b-c991-4c36-a77d-94edc13f774a',1,'{"name":"basic","description":"","url":"http://api.invalid/basic","method":"GET","headers":{},"auth":{"type":"basic","username":"ada","password":"********"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The basic tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:19.590734');
INSERT INTO "tool_versions" VALUES('dbb56ffd-8b26-4f55-b8e7-34d783d795ad',1,'{"name":"basic_without_password","description":"","url":"http://api.invalid/charges","method":"GET","headers":{},"auth":{"type":"basic","username":"********","password":""},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The basic_without_password tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:19.728954');
INSERT INTO "tool_versions" VALUES('3820d655-6ec0-4cf4-9e4b-8d36835fcc5f',1,'{"name":"oauth2","description":"","url":"http://api.invalid/orders","method":"GET","headers":{},"auth":{"type":"oauth2","token_url":"http://id.invalid:8080/token?realm=shop&api_key=********","client_id":"shop","client_secret":"********","scope":"orders.read orders.write"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The oauth2 tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:19.876383');
INSERT INTO "tool_versions" VALUES('e34ed6d3-de7a-47d2-a6d7-a6a211907e0a',1,'{"name":"天气 without auth","description":"查询天气, with ''quotes'' and a \\.","url":"http://api.invalid/open","method":"GET","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The tian_qi_without_auth tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:20.062263');
INSERT INTO "tool_versions" VALUES('3dba4bbf-a8b8-4b2a-9fa4-2a60428d9a8f',1,'{"name":"own_host","description":"","url":"http://api.invalid/virtual","method":"GET","headers":{"Host":"inner.invalid"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The own_host tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:20.234605');
INSERT INTO "tool_versions" VALUES('51725bc0-89a6-4ae2-8173-30d0cea459fb',1,'{"name":"webhook","description":"","url":"http://api.invalid/services/T0123ABCD/B0456EFGH/********","method":"POST","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The webhook tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:20.390182');
INSERT INTO "tool_versions" VALUES('a227899d-e090-4d34-be0d-bbacaeebd134',1,'{"name":"bot","description":"","url":"http://api.invalid/bot********/getMe","method":"GET","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The bot tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:20.535494');
INSERT INTO "tool_versions" VALUES('f82a2b46-6302-4983-bf14-a4c07bb989c9',1,'{"name":"uuid_alone","description":"","url":"http://api.invalid/databases/********/rows","method":"GET","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The uuid_alone tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:20.673206');
INSERT INTO "tool_versions" VALUES('9913d953-f999-4f7e-9ede-d4e2f0e861e6',1,'{"name":"plain_word","description":"","url":"http://api.invalid/search?key=********","method":"GET","headers":{},"auth":{"type":"none"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"timeout":30}','"""The plain_word tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:20.807196');
INSERT INTO "tool_versions" VALUES('b1b739d8-6934-4e88-9b3f-97cfb5b77936',1,'{"name":"guesses","description":"","url":"http://api.invalid/databases/********/rows?token=********&key=********&ref=********&page=1","method":"POST","headers":{"X-Auth-Token":"********","X-Caller":"********","X-Region":"north"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"},"api_key":{"type":"string","const":"********"}}},"request_body":{"type":"object","properties":{"app_secret":{"type":"string","default":"********"},"login":{"type":"object","properties":{"user":{"type":"string"},"client_secret":{"type":"string","const":"********"},"password":{"type":"string","default":"********"}}}}},"timeout":30}','"""The guesses tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:20.973246');
INSERT INTO "tool_versions" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',1,'{"name":"versioned","description":"","url":"http://api.invalid/v1/items","method":"GET","headers":{"X-Auth-Token":"********"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"response_mapping":{"success_field":"ok","data_field":"items","select":"[].name"},"timeout":30,"retry":{"max_attempts":2,"delay_seconds":0.0}}','"""The versioned tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:21.192232');
INSERT INTO "tool_versions" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',2,'{"name":"versioned","description":"","url":"http://api.invalid/v2/items","method":"GET","headers":{"X-Auth-Token":"********"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"response_mapping":{"success_field":"ok","data_field":"items","select":"[].name"},"timeout":20,"retry":{"max_attempts":2,"delay_seconds":0.0}}','"""The versioned tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:21.321634');
INSERT INTO "tool_versions" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e',3,'{"name":"versioned","description":"","url":"http://api.invalid/v2/items","method":"GET","headers":{"X-Auth-Token":"********"},"auth":{"type":"api_key","key":"********","in":"header","name":"X-API-Key"},"request_params":{"type":"object","properties":{"city":{"type":"string"}}},"response_mapping":{"success_field":"ok","data_field":"items","select":"[].name"},"timeout":20,"retry":{"max_attempts":2,"delay_seconds":0.0}}','"""The versioned tool, generated by Toolcrib. It holds no secret.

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
','2027-01-04 15:42:21.450748');
CREATE TABLE tools (
	id VARCHAR(36) NOT NULL, 
	ref VARCHAR(80) NOT NULL, 
	user_id VARCHAR(100) NOT NULL, 
	tenant_id VARCHAR(100), 
	function_name VARCHAR(64) NOT NULL, 
	version INTEGER NOT NULL, 
	code_digest VARCHAR(64) NOT NULL, 
	sealed_secrets TEXT NOT NULL, 
	CONSTRAINT pk_tools PRIMARY KEY (id), 
	CONSTRAINT uq_tools_ref UNIQUE (ref), 
	CONSTRAINT uq_tools_user_id_function_name UNIQUE (user_id, function_name)
);
INSERT INTO "tools" VALUES('e13de0b1-03b8-4c01-900c-4549d6c0a804','tool-2615c5d1327eb721990e','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','key_in_header',1,'c04355ad3126acff9e5fb0ee5540ab61d757466cf30c1386d0cd5953e75cad14','gAAAAABrO73agyEyAZG9E6L1ijxg3DHq1P_-ocfHGjHNQ5jquIPKxtetDw6UpLmABYostoIrxW0C2c8EAksagwt8s-Hl6fiaeTdPHHDb9RcXImmCellJQrQUS4kUW3zQCm2XIosLXpqo34cZzDoYsakDj-DYtt3wMYoGhJV5ZoOnsBe2_wtRTNM=');
INSERT INTO "tools" VALUES('02a994a2-6e7a-4e32-a822-9ce86e543a24','tool-8246b83024fce4c711fc','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','key_in_query',1,'d90a5e5c5dde8be5dcf371f7c180d1a1f00e79bd77ee704a8996587f723c6c21','gAAAAABrO73aHPJgW09n1tBYjr6gNljCaiTZU_v_w1P1Ps3hJqEQcMgcpjOaYgAzUehQSulkY4e7T8UHZbt-kyZD5Nq3lLc7MY3G16RrgKqwfA5o_ARsPUxpowh_twcIlUafgO7hfA4si0wg_dPuiMys8HkW7Jjap671QG94W8xVfD-SXesEo5k=');
INSERT INTO "tools" VALUES('9cda6eea-3eb9-4381-9962-2d3c6e83e37e','tool-384b4e0b693bfead42d3','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','key_in_body',1,'c5d24609b044c7c95c295a7869c2f21f2cfd8e12fe2f71a4d0a8c188ffb2ba96','gAAAAABrO73bU7PlkLgS1xkps2xnAj5-pXN9ybol_OTMdy3Wt0SgA5JiYZoz3zZVTZG2sjAdscBX3FgJXpA-j8rGeWxpH9nlSZNUeVUG0vKARspwZWuqVTpVO3xoOaCCVQtJ731YlZOVKzV5-BUyg7PlBDhuk-Qwjs4oJjiqocFNnJA-XbUfpgQ=');
INSERT INTO "tools" VALUES('903cde16-82c6-4cc7-8035-e23675d4d82e','tool-66143118972b3bdacb2f','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','key_in_path',1,'6e97c750c74670b20322164bc3673ff4f39c5ff0e09c440281d9168aa2068434','gAAAAABrO73bGdzdFfmiT1JlAdh02ohmbhqCVxySAsvsVDGl7LHwjYMTyaF6fLQLT3eat2G2CkyZ4UtIDkvdOlxyjxjUXweZ4j96sN_ElSSHftnyZgsocFQGHDmOp07k0wiUJV-lNkaViX9OzbovLgikeqjNWW2IMA==');
INSERT INTO "tools" VALUES('bbf50c47-2e06-4a1d-9ac5-9d4ac017f233','tool-49e12de089f9ee3dd715','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','bearer',1,'137ecdeb3611635fe8943f63d704ada03119dab2c44eb7c8ecf3970f958f1354','gAAAAABrO73b71tNdNVKgXbGRjJyVqK8vhDooOpXW8I4Y1uXTrxTFlo_raOKX2J162B7hkjSLN-OmZrEx4-pLZXoP9CN9UsaGfPOLJiW36in2JWd437WAro8sAdtN5H_0pwpi_h7bBEK2ZZfDq3039RHxgYvzswIUw==');
INSERT INTO "tools" VALUES('de7a428b-c991-4c36-a77d-94edc13f774a','tool-f33c04becf52f7bf466c','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','basic',1,'16c67d2b37b741b3f73b198dbed5bd44cacccfcc19c3b8125fca091038506c87','gAAAAABrO73bR3bAaf0Z5-AudlvsOJLifdtMs_NpeVz0PXLnBt1lI4ZnCaaLbvbNixulj03t6ZkApyLst0yRpbfePBQt0FfB6ZuH_GgEbExDOWpzrmqrAz_9oeIFzjI0Ge2S0HoZFYLz71CwORUcvxhXJEPUbq_9PA==');
INSERT INTO "tools" VALUES('dbb56ffd-8b26-4f55-b8e7-34d783d795ad','tool-9a2372b773e271dcc1c7','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','basic_without_password',1,'91f1a891bc3084a8b61e8e32b52a9217eea0fc16754b52fbb69eb6bde6a53d83','gAAAAABrO73b47g1ZVcMpAXSEeyok05I3g1krZDjTu1RyGpQf9LLimt4jq51urwAqRrAUppXxqUk9oqlJHqPC343Wl5CljUZHf2NEMH15Q3qqQKLkhDpDfQ6KodAJQVcZ9OSnDC8kcKsievpNDCc4k18eCTLs_Timg==');
INSERT INTO "tools" VALUES('3820d655-6ec0-4cf4-9e4b-8d36835fcc5f','tool-c90010b33de9af63d9f5','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','oauth2',1,'88eba8051d13682dfb0f3425cd83ee51d6f347e0e8e1927d3d8d9c38d4adae2c','gAAAAABrO73bEvozcSTmiwObUmNFKW0ewN3PBdYjxnsyX3vpn7PpzutQ7McJ3xG8-TpEYAQfWYGEYH-CVlCpaXI0bBMQlEQ8SaX7afwGpMNOjG3MbxNRkYwv4GgetIJ7NA-wRaslxt2BoqdaLJQhTuftElbzCNwkiZfgt3Xg51EYJVKxRQOcGK4pC8VXuCMopXTk0wDe0HKJDVz0WMi6DVXvr-emtRrOccc4qkR7bE1qr7py7YRJ-eioe_vOOvNnQOIvjmCs2A1xTSeNyVawbuYmAvsyoA6WYP1M11TdDjj8mDJumAVaGoBM0ecPiLANjg-EWLOMSywC');
INSERT INTO "tools" VALUES('e34ed6d3-de7a-47d2-a6d7-a6a211907e0a','tool-864da790aa89d94a8c29','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','tian_qi_without_auth',1,'11e81e0c3958a24a604875e7a91271a1b66f1e96cdb01f92db7e8de4a7cd70e5','gAAAAABrO73c-vMT2gHFeK5gkVHF-hy-Xw_QRr7oeI65fOFqTui5hPGQlt9pidIX2sUiQXY4y7Z2NDM0OqruYPrEaGzaVLB3YQ==');
INSERT INTO "tools" VALUES('3dba4bbf-a8b8-4b2a-9fa4-2a60428d9a8f','tool-ab5eeef49c5f8a6ae03e','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','own_host',1,'24c5ff799e0dde14f8f5ce7f4495fe31559b7b87764f9f8a28329c1aeabb1ace','gAAAAABrO73cAQOJh7N_BHqoq4HU1BBUAlArGEddi1C-hvBKgjfzYZdwbEhxPbSvG59E_M6Ugh65aDKNxU8vfcEiJPK6MiYyFAEw3BH4vPavibGZ7cCHak8Qp4NJTGXBpdSNtfnm5b_J71OuZ0FWVczsW67-Wx5Waa6Hqqlnfj1vpj-ywdzmJMw=');
INSERT INTO "tools" VALUES('51725bc0-89a6-4ae2-8173-30d0cea459fb','tool-8fcf48967dc7ac7db076','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','webhook',1,'ac1a67be0c4d8c20026e77be2669713a7cd60ba1503259e12a756b09df09cb55','gAAAAABrO73cfz66pAq64vI-Fu0-XVOtdzQ4etZF7yxieCL9ulZHJduHKyq3WxfSDtp0Sr4vNRqed24UVbtdTfmud-_YQ2y6VV4BX6pwdMPTmzBE9MA4ycc1Fhe7TM6TsylBoDFNwPYJgYJ-aRZfjazexOMgr6478g==');
INSERT INTO "tools" VALUES('a227899d-e090-4d34-be0d-bbacaeebd134','tool-f471658a9b7306adfdf6','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','bot',1,'49dbfcafe9ea0e91e6457d284efe011c3a812cc838d3be8b3d14ecdf567790c7','gAAAAABrO73czK1ykLBYOLOp7lEwvNfOWlfUyMmiM_qnbelaWSBIit9lZ-jY9KBX13wA-MfQjN-4c0lcBnDEfDS_7g88hu8wYkNcRiA2d7AeTDMjDG9UNiRnDH2nUyvhmAkwrEaoN2ItrC3K4Z-fjpg_29UJFrIoXjnoqtMHowBsrhOCe-lHFbY=');
INSERT INTO "tools" VALUES('f82a2b46-6302-4983-bf14-a4c07bb989c9','tool-fb6d20c9503ffe1c90a3','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','uuid_alone',1,'48f43690766babfaa52967a66de38c7e0303a4ba00afee607f06431930163854','gAAAAABrO73cW34dabATLdI3ZKCMVFFnqgjttDPYzMUqS9TgeIXrdId_LYOngQOTL49dov2ijGckMcf3VuhHhDW-UH39O5SkSgFT9My0qJbj4qTJf7S3VI2rgku0ilRmqb00HlUCrfVylT91VfagjPfrugzEOicBNvDQ5Drrj8p8CTY8SbTWBuk=');
INSERT INTO "tools" VALUES('9913d953-f999-4f7e-9ede-d4e2f0e861e6','tool-bb1dc28ae8f4a2d1788a','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','plain_word',1,'a3c339b034c4400aa05f1acca42780594008899f245644a9a0bb6f7e72f8eb4a','gAAAAABrO73cuaA-ylhU1jhlgdWWwu2KwtaCDbvSQ_pRo2jTAVSBOZy8tWvU9Kb_TWe_3e6bTmVR-KpzEGyeTboN_01uLLifvl7APPwR7ATg_DW6JvY_YiielUmdGlXgXUWazGa3kO1g');
INSERT INTO "tools" VALUES('b1b739d8-6934-4e88-9b3f-97cfb5b77936','tool-72ddad5a6ae33de87099','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','guesses',1,'25ab3687a0bbdaa8c7c6b90bda315b3485092d2f0be5ea4019c1034d03dc22d2','gAAAAABrO73cl-NKuCH0SWoUsKbRjSGVkH4qg64CixF4r6Yl42S8AlRxrNokoojusx4Wm3vhkwCtUyo6_e1m_keLLJjiLhLHiS5r6ck2e-Uft4DICMVj_RiGtkMx-UegAYfp_6GjvzyZv04R4ejKBYB60ags1RLDGlzhYkvnTi6kADRzuXkmQuXVljowCt3gRxFIYU6JorCrtRZ3NBC6sZDGLBz7qHlQGvauFuhVsATfs2QAKinJUrOWgMsRstiyc00MjmzXbNh7xG86wfcjRO3Xb4TcgoIHC_pkACoQM2vDDI0JSgQKSYloeWefK708ArgKvcLCSRdQJ5XbbZsh429FzTDINWorsLqCo_gi_17VOlvRS_K7L3At-4inndtxj6uKnwEmZPaDRko4JydgCeeB_xsKw6vKtZsXpeayuBqQtmvn-nzg0A48R1ODVgQ5ReSeLGlq4S9e-TcyFeDxma91NJ08puHROZJGv36-_jvB9IlriBFv0UvwnEw0erPWBzMG6_22fVNVWKFoTmz8CLK1LCrNEOkVRvrzktI1r-Xk_OuZRF6WM4f1JgS-AGrQgpBsTT0AuUqVUw76BCpWC4DtRW4nROBw-7a1NCkPZKQTaxA4jsS_cv17ROPiVULZFttgRRAy9G7l1kW7LRKP3U2GIZ7uaDYOB5PdzHkUnDOWvJzNfBoh1Xx9Q1cH3ccb_1fCXZgwlDsTtdTSmO1bjj9FKLLNQl44K1whD5ppt1QyV0eJBdexsN7hkpCUjkMW58Lq_ei4tH_G72wayCFvnRxu4vQOKTpNZFxktl6yalpMu8gfuwAqSnuG1fUBbu_z9QJRr8AFK9bOpTPBsE-_rdiOpjPyHOJ__zmr7LcfKxIf6earzxsHJWmiSLxZdqCV1MuMNDPwadMx6M5JzM3CPG0haOAkoDokFkMfHZ3dV1Fr_l3HmjJVTAHwcqwD6UArPjD3KfcXhV8qCdc8cZ_vO2cwiVlNDpFcdAneR-c0VneRiKUGKon-A84gPLE9Qme2SH8atpxl6MyWVNQBcSj208HOFf7KymkICE_SaVynVaazifjlxDJnJBUtRAuRxCBFax-j-NnguZdXv1sbtYeYt-JJBlxEQ6WwGAE-4G5q3XA8l3GA0MqzXrE=');
INSERT INTO "tools" VALUES('eb18e35b-8911-4b1f-a1ce-888d93bbe47e','tool-97359b48af78b1dd8adb','cfd38083-eb9b-459c-af83-4482833c8c53','745b86fb-0734-41ae-9b04-d0bf5b65ff18','versioned',3,'13b70f240a346e4a120b3a642777f52bd1f79115264541d24c72d8fb7c1aa578','gAAAAABrO73dM9q6gSn-nY6cYIjSJKYNDArZ7x_1prjpQyJwKnuqhhQ5XTM3LeWVMQHl1ilN3gonE-DKtr34QaBVBI1pP6Ezw-MGqstdkap9Gmjv8UJnCOr8oPPgP6CeGyMLtB-2LCCRQ3mL2Ulw5mCbl64dj7kodFULob0EclUFjbBzolEvaXCNdUA-n3bAl7oAEfVMGpECACen1h6rNdPHe6Jg486tQLviLPv1B0zvMCmxxmNW7_SG28e6c6WNApbKJcAIDRAR');
CREATE INDEX ix_fences_at ON fences (at);
CREATE INDEX ix_grant_tools_tool_id ON grant_tools (tool_id);
CREATE INDEX ix_tool_call_tallies_expires ON tool_call_tallies (expires);
CREATE INDEX ix_tool_calls_at_ms ON tool_calls (at_ms);
CREATE INDEX ix_grant_agents_agent_id ON grant_agents (agent_id);
CREATE INDEX ix_paused_chats_agent_id ON paused_chats (agent_id);
COMMIT;
