BEGIN TRANSACTION;
CREATE TABLE access_key_agents (
	key_id CHAR(32) NOT NULL, 
	agent_id CHAR(32) NOT NULL, 
	CONSTRAINT pk_access_key_agents PRIMARY KEY (key_id, agent_id), 
	CONSTRAINT fk_access_key_agents_agent_id FOREIGN KEY(agent_id) REFERENCES custom_agents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_access_key_agents_key_id FOREIGN KEY(key_id) REFERENCES access_keys (id) ON DELETE CASCADE
);
INSERT INTO "access_key_agents" VALUES('247dd71c37384c2bbf5f76cf185c13c2','77706ec0484e441884d23705fa65c3b6');
CREATE TABLE access_key_tools (
	key_id CHAR(32) NOT NULL, 
	tool_id CHAR(32) NOT NULL, 
	CONSTRAINT pk_access_key_tools PRIMARY KEY (key_id, tool_id), 
	CONSTRAINT fk_access_key_tools_key_id FOREIGN KEY(key_id) REFERENCES access_keys (id) ON DELETE CASCADE, 
	CONSTRAINT fk_access_key_tools_tool_id FOREIGN KEY(tool_id) REFERENCES external_data_tools (id) ON DELETE CASCADE
);
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','e13de0b103b84c01900c4549d6c0a804');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','02a994a26e7a4e32a8229ce86e543a24');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','9cda6eea3eb9438199622d3c6e83e37e');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','903cde1682c64cc78035e23675d4d82e');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','bbf50c472e064a1d9ac59d4ac017f233');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','de7a428bc9914c36a77d94edc13f774a');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','dbb56ffd8b264f55b8e734d783d795ad');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','3820d6556ec04cf49e4b8d36835fcc5f');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','e34ed6d3de7a47d2a6d7a6a211907e0a');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','3dba4bbfa8b84b2a9fa42a60428d9a8f');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','51725bc089a64ae2817330d0cea459fb');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','a227899de0904d34be0dbbacaeebd134');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','f82a2b4663024983bf14a4c07bb989c9');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','9913d953f9994f7e9eded4e2f0e861e6');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','b1b739d869344e889b3f97cfb5b77936');
INSERT INTO "access_key_tools" VALUES('247dd71c37384c2bbf5f76cf185c13c2','eb18e35b89114b1fa1ce888d93bbe47e');
CREATE TABLE access_keys (
	id CHAR(32) NOT NULL, 
	owner_id CHAR(32) NOT NULL, 
	name VARCHAR(100) NOT NULL, 
	key_hash VARCHAR(64) NOT NULL, 
	prefix VARCHAR(12) NOT NULL, 
	calls_per_minute INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_access_keys PRIMARY KEY (id), 
	CONSTRAINT fk_access_keys_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "access_keys" VALUES('247dd71c37384c2bbf5f76cf185c13c2','cfd38083eb9b459caf834482833c8c53','key','439c2e6fa38a45955e0c1732739a498e80533c144d9b8ed71b62887a6c6f5e30','tck_TGqw',5000,'2027-01-04 15:42:21.807135','2027-01-04 15:42:21.807140');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE custom_agent_tools (
	agent_id CHAR(32) NOT NULL, 
	tool_id CHAR(32) NOT NULL, 
	CONSTRAINT pk_custom_agent_tools PRIMARY KEY (agent_id, tool_id), 
	CONSTRAINT fk_custom_agent_tools_agent_id FOREIGN KEY(agent_id) REFERENCES custom_agents (id) ON DELETE CASCADE, 
	CONSTRAINT fk_custom_agent_tools_tool_id FOREIGN KEY(tool_id) REFERENCES external_data_tools (id)
);
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','e13de0b103b84c01900c4549d6c0a804');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','02a994a26e7a4e32a8229ce86e543a24');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','9cda6eea3eb9438199622d3c6e83e37e');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','903cde1682c64cc78035e23675d4d82e');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','bbf50c472e064a1d9ac59d4ac017f233');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','de7a428bc9914c36a77d94edc13f774a');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','dbb56ffd8b264f55b8e734d783d795ad');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','3820d6556ec04cf49e4b8d36835fcc5f');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','e34ed6d3de7a47d2a6d7a6a211907e0a');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','3dba4bbfa8b84b2a9fa42a60428d9a8f');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','51725bc089a64ae2817330d0cea459fb');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','a227899de0904d34be0dbbacaeebd134');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','f82a2b4663024983bf14a4c07bb989c9');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','9913d953f9994f7e9eded4e2f0e861e6');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','b1b739d869344e889b3f97cfb5b77936');
INSERT INTO "custom_agent_tools" VALUES('77706ec0484e441884d23705fa65c3b6','eb18e35b89114b1fa1ce888d93bbe47e');
CREATE TABLE custom_agents (
	id CHAR(32) NOT NULL, 
	owner_id CHAR(32) NOT NULL, 
	name VARCHAR(100) NOT NULL, 
	description TEXT NOT NULL, 
	instructions TEXT NOT NULL, 
	namespace VARCHAR(100) NOT NULL, 
	model VARCHAR(200), 
	cpu_request VARCHAR(30) NOT NULL, 
	cpu_limit VARCHAR(30), 
	memory_request VARCHAR(30) NOT NULL, 
	memory_limit VARCHAR(30), 
	settings_digest VARCHAR(64) NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_custom_agents PRIMARY KEY (id), 
	CONSTRAINT fk_custom_agents_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_custom_agents_owner_id_name UNIQUE (owner_id, name)
);
INSERT INTO "custom_agents" VALUES('77706ec0484e441884d23705fa65c3b6','cfd38083eb9b459caf834482833c8c53','helper','Knows the weather.','Be brief.','ai-agents',NULL,'100m',NULL,'128Mi','1Gi','04225894213fd4c24a3fc682b3a27b1c7fd689d6a5ef8d2c63fb27885787c37d','2027-01-04 15:42:21.670292','2027-01-04 15:42:21.670296');
CREATE TABLE external_data_tools (
	id CHAR(32) NOT NULL, 
	name VARCHAR(100) NOT NULL, 
	description TEXT NOT NULL, 
	url VARCHAR(500) NOT NULL, 
	method VARCHAR(10) NOT NULL, 
	auth_type VARCHAR(20) NOT NULL, 
	search_text TEXT NOT NULL, 
	tool_ref_id VARCHAR(100), 
	status VARCHAR(20) NOT NULL, 
	error_message TEXT, 
	owner_id CHAR(32) NOT NULL, 
	tenant_id CHAR(32), 
	is_active BOOLEAN NOT NULL, 
	usage_count INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_external_data_tools PRIMARY KEY (id), 
	CONSTRAINT fk_external_data_tools_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_external_data_tools_tenant_id FOREIGN KEY(tenant_id) REFERENCES tenants (id), 
	CONSTRAINT uq_external_data_tools_owner_id_name UNIQUE (owner_id, name), 
	CONSTRAINT uq_external_data_tools_tool_ref_id UNIQUE (tool_ref_id)
);
INSERT INTO "external_data_tools" VALUES('e13de0b103b84c01900c4549d6c0a804','key_in_header','','http://api.invalid/header','GET','api_key','key_in_header

http://api.invalid/header','tool-2615c5d1327eb721990e','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:18.689802','2027-01-04 15:42:18.689805');
INSERT INTO "external_data_tools" VALUES('02a994a26e7a4e32a8229ce86e543a24','key_in_query','','http://api.invalid/query?units=********','GET','api_key','key_in_query

http://api.invalid/query?units=********','tool-8246b83024fce4c711fc','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:18.937666','2027-01-04 15:42:18.937671');
INSERT INTO "external_data_tools" VALUES('9cda6eea3eb9438199622d3c6e83e37e','key_in_body','','http://api.invalid/body','POST','api_key','key_in_body

http://api.invalid/body','tool-384b4e0b693bfead42d3','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:19.122793','2027-01-04 15:42:19.122795');
INSERT INTO "external_data_tools" VALUES('903cde1682c64cc78035e23675d4d82e','key_in_path','','http://api.invalid/v6/{key}/latest','GET','api_key','key_in_path

http://api.invalid/v6/{key}/latest','tool-66143118972b3bdacb2f','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:19.288812','2027-01-04 15:42:19.288830');
INSERT INTO "external_data_tools" VALUES('bbf50c472e064a1d9ac59d4ac017f233','bearer','','http://api.invalid/bearer','GET','bearer','bearer

http://api.invalid/bearer','tool-49e12de089f9ee3dd715','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:19.436399','2027-01-04 15:42:19.436402');
INSERT INTO "external_data_tools" VALUES('de7a428bc9914c36a77d94edc13f774a','basic','','http://api.invalid/basic','GET','basic','basic

http://api.invalid/basic','tool-f33c04becf52f7bf466c','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:19.572163','2027-01-04 15:42:19.572168');
INSERT INTO "external_data_tools" VALUES('dbb56ffd8b264f55b8e734d783d795ad','basic_without_password','','http://api.invalid/charges','GET','basic','basic_without_password

http://api.invalid/charges','tool-9a2372b773e271dcc1c7','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:19.713518','2027-01-04 15:42:19.713522');
INSERT INTO "external_data_tools" VALUES('3820d6556ec04cf49e4b8d36835fcc5f','oauth2','','http://api.invalid/orders','GET','oauth2','oauth2

http://api.invalid/orders','tool-c90010b33de9af63d9f5','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:19.854196','2027-01-04 15:42:19.854199');
INSERT INTO "external_data_tools" VALUES('e34ed6d3de7a47d2a6d7a6a211907e0a','天气 without auth','查询天气, with ''quotes'' and a \.','http://api.invalid/open','GET','none','天气 without auth
查询天气, with ''quotes'' and a \.
http://api.invalid/open','tool-864da790aa89d94a8c29','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:20.035221','2027-01-04 15:42:20.035224');
INSERT INTO "external_data_tools" VALUES('3dba4bbfa8b84b2a9fa42a60428d9a8f','own_host','','http://api.invalid/virtual','GET','api_key','own_host

http://api.invalid/virtual','tool-ab5eeef49c5f8a6ae03e','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:20.217393','2027-01-04 15:42:20.217397');
INSERT INTO "external_data_tools" VALUES('51725bc089a64ae2817330d0cea459fb','webhook','','http://api.invalid/services/T0123ABCD/B0456EFGH/********','POST','none','webhook

http://api.invalid/services/t0123abcd/b0456efgh/********','tool-8fcf48967dc7ac7db076','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:20.361738','2027-01-04 15:42:20.361741');
INSERT INTO "external_data_tools" VALUES('a227899de0904d34be0dbbacaeebd134','bot','','http://api.invalid/bot********/getMe','GET','none','bot

http://api.invalid/bot********/getme','tool-f471658a9b7306adfdf6','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:20.514326','2027-01-04 15:42:20.514329');
INSERT INTO "external_data_tools" VALUES('f82a2b4663024983bf14a4c07bb989c9','uuid_alone','','http://api.invalid/databases/********/rows','GET','none','uuid_alone

http://api.invalid/databases/********/rows','tool-fb6d20c9503ffe1c90a3','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:20.664447','2027-01-04 15:42:20.664450');
INSERT INTO "external_data_tools" VALUES('9913d953f9994f7e9eded4e2f0e861e6','plain_word','','http://api.invalid/search?key=********','GET','none','plain_word

http://api.invalid/search?key=********','tool-bb1dc28ae8f4a2d1788a','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:20.794111','2027-01-04 15:42:20.794114');
INSERT INTO "external_data_tools" VALUES('b1b739d869344e889b3f97cfb5b77936','guesses','','http://api.invalid/databases/********/rows?token=********&key=********&ref=********&page=********','POST','api_key','guesses

http://api.invalid/databases/********/rows?token=********&key=********&ref=********&page=********','tool-72ddad5a6ae33de87099','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:20.935934','2027-01-04 15:42:20.935938');
INSERT INTO "external_data_tools" VALUES('eb18e35b89114b1fa1ce888d93bbe47e','versioned','','http://api.invalid/v2/items','GET','api_key','versioned

http://api.invalid/v2/items','tool-97359b48af78b1dd8adb-v3','active',NULL,'cfd38083eb9b459caf834482833c8c53','745b86fb073441ae9b04d0bf5b65ff18',1,1,'2027-01-04 15:42:21.153312','2027-01-04 15:42:21.456735');
CREATE TABLE login_attempts (
	id CHAR(32) NOT NULL, 
	account VARCHAR(64) NOT NULL, 
	address VARCHAR(64) NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_login_attempts PRIMARY KEY (id)
);
CREATE TABLE open_changes (
	id CHAR(32) NOT NULL, 
	owner_id CHAR(32) NOT NULL, 
	kind VARCHAR(20) NOT NULL, 
	subject_id CHAR(32) NOT NULL, 
	"exclusive" BOOLEAN NOT NULL, 
	attempt INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_open_changes PRIMARY KEY (id), 
	CONSTRAINT fk_open_changes_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
CREATE TABLE sign_outs (
	id CHAR(32) NOT NULL, 
	session_id VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_sign_outs PRIMARY KEY (id)
);
CREATE TABLE tenants (
	id CHAR(32) NOT NULL, 
	name VARCHAR(100) NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_tenants PRIMARY KEY (id), 
	CONSTRAINT uq_tenants_name UNIQUE (name)
);
INSERT INTO "tenants" VALUES('745b86fb073441ae9b04d0bf5b65ff18','default','2027-01-04 15:42:10.669747','2027-01-04 15:42:10.669747');
CREATE TABLE users (
	id CHAR(32) NOT NULL, 
	email VARCHAR(254) NOT NULL, 
	password_hash VARCHAR(255) NOT NULL, 
	tenant_id CHAR(32) NOT NULL, 
	is_admin BOOLEAN NOT NULL, 
	is_active BOOLEAN NOT NULL, 
	token_generation INTEGER NOT NULL, 
	quota_millicores BIGINT NOT NULL, 
	quota_bytes BIGINT NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT fk_users_tenant_id FOREIGN KEY(tenant_id) REFERENCES tenants (id), 
	CONSTRAINT uq_users_email UNIQUE (email)
);
INSERT INTO "users" VALUES('cfd38083eb9b459caf834482833c8c53','ada@example.com','scrypt:32768:8:1$X1CuU1EYJCtH6lSw$808c3d53b6c1b6e39c055412e93b6259005d8469886ad0cbc9b86d773ab42f99534094af63d4c90b0782dba3cf3042868c4a7dea81a7dcc1faf97d43d0ca8f42','745b86fb073441ae9b04d0bf5b65ff18',0,1,1,4000,8589934592,'2027-01-04 15:42:10.917446','2027-01-04 15:42:10.917450');
CREATE INDEX ix_login_attempts_account ON login_attempts (account);
CREATE INDEX ix_login_attempts_address ON login_attempts (address);
CREATE INDEX ix_login_attempts_at ON login_attempts (at);
CREATE INDEX ix_sign_outs_at ON sign_outs (at);
CREATE INDEX ix_sign_outs_session_id ON sign_outs (session_id);
CREATE INDEX ix_access_keys_owner_id ON access_keys (owner_id);
CREATE INDEX idx_external_data_tool_owner ON external_data_tools (owner_id, created_at, id);
CREATE INDEX ix_open_changes_owner_id ON open_changes (owner_id);
CREATE INDEX ix_access_key_agents_agent_id ON access_key_agents (agent_id);
CREATE INDEX ix_access_key_tools_tool_id ON access_key_tools (tool_id);
CREATE INDEX ix_custom_agent_tools_tool_id ON custom_agent_tools (tool_id);
COMMIT;
