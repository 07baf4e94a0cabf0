BEGIN TRANSACTION;
CREATE TABLE assignments (
	id INTEGER NOT NULL, 
	file TEXT NOT NULL, 
	content BLOB NOT NULL, 
	state VARCHAR(16) NOT NULL, 
	CONSTRAINT pk_assignments PRIMARY KEY (id)
);
INSERT INTO "assignments" VALUES(1,'assignment.yaml',X'76657273696F6E3A20310A7469746C653A204C616220310A6578657263697365733A207B64697669736F723A2035302C20746F74616C3A2033302C2068616C663A2032307D0A6C616E6775616765733A205B707974686F6E2C207368656C6C5D0A666565646261636B3A2066756C6C0A646561646C696E653A20323032302D30332D30342032333A35390A74696D657A6F6E653A20417369612F5368616E676861690A6C6174653A207B70657263656E743A20352C2070657263656E745F7065725F6461793A2031302C206D61785F70657263656E743A2035302C2067726163655F6D696E757465733A2031352C206D61785F646179733A203130303030307D0A617474656D70743A20626573740A6D61785F617474656D7074733A20390A67726164655F6472616674733A2066616C73650A6E6F745F7375626D69747465643A207A65726F0A0A657874656E73696F6E733A0A20202D207B73747564656E743A2034303130312C20646561646C696E653A20323230302D30332D30372C20726561736F6E3A20496C6C6E6573737D0A7375626D69747465643A0A20202D207B73747564656E743A2034303130322C2074696D653A20323032302D30332D30362031303A30307D0A6D6174636865733A0A20202D207B75706C6F61643A2073747261792C2073747564656E743A2034303130342C20726561736F6E3A204120666F6C64657220776974686F757420616E2069647D0A66696C65733A0A20202D207B706174683A2034303130322F6D696E652E70792C2065786572636973653A20746F74616C7D0A20202D207B706174683A2034303130332F736372617463682E70792C2065786572636973653A2069676E6F72657D0A6F76657272696465733A0A20202D207B73747564656E743A2034303130332C2065786572636973653A20746F74616C2C2073636F72653A2031322E352C20726561736F6E3A2053686F776E20776F726B696E6720696E20706572736F6E7D0A','open');
CREATE TABLE drafts (
	user_id INTEGER NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	language TEXT NOT NULL, 
	style VARCHAR(16) NOT NULL, 
	text TEXT NOT NULL, 
	saved_at DATETIME NOT NULL, 
	CONSTRAINT pk_drafts PRIMARY KEY (user_id, assignment_id, problem, language, style), 
	CONSTRAINT fk_drafts_user_id FOREIGN KEY(user_id) REFERENCES users (id), 
	CONSTRAINT fk_drafts_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id)
);
INSERT INTO "drafts" VALUES(3,1,'total','python','function','def total(rows, scale):
    pass  # 还没写完 <unfinished>
','2026-12-27 00:00:02.417019');
CREATE TABLE grader_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT grader_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "grader_version" VALUES('001');
CREATE TABLE submissions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	problem TEXT NOT NULL, 
	mode VARCHAR(16) NOT NULL, 
	file TEXT NOT NULL, 
	sha256 TEXT NOT NULL, 
	source BLOB NOT NULL, 
	style VARCHAR(16), 
	stdin BLOB, 
	request_key TEXT NOT NULL, 
	submitted_at DATETIME NOT NULL, 
	due_at DATETIME, 
	version INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	verdict VARCHAR(16), 
	score DOUBLE, 
	max_score DOUBLE, 
	result TEXT, 
	error TEXT, 
	CONSTRAINT fk_submissions_user_id FOREIGN KEY(user_id) REFERENCES users (id), 
	CONSTRAINT fk_submissions_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	CONSTRAINT uq_submissions_user_id_request_key UNIQUE (user_id, request_key)
);
INSERT INTO "submissions" VALUES(1,3,1,'divisor','submit','divisor.py','5f42616808112c21ac4600ed1a603cc197632a330e1048210b83d2a1ef1935a9',X'6E203D20696E7428696E7075742829290A7072696E74286E65787428286420666F72206420696E2072616E676528322C206E292069662064202A2064203C206E20616E64206E20252064203D3D2030292C206E29290A',NULL,NULL,'4b2c652fbec9d649fd7ba44585a6e133e5c1eae8','2026-12-27 00:00:00.716032',NULL,1,0,'WA',75.0,100.0,'{"schema": 1, "problem": "divisor", "language": "python", "style": "program", "verdict": "WA", "score": 75, "max_score": 100, "isolation": "namespaces", "time_ms": 3.5, "memory_kib": 7380, "message": "the checker rejects the answer", "cases": [{"name": "sample-1", "group": "samples", "verdict": "AC", "time_ms": 3.5, "memory_kib": 7380, "message": "", "transcript": {"input": "6\n", "expected": "2\n", "got": "2\n", "stderr": ""}}, {"name": "generated-sample", "group": "samples", "verdict": "AC", "time_ms": 1.3, "memory_kib": 6496, "message": "", "transcript": {"input": "20\n", "expected": "2\n", "got": "2\n", "stderr": ""}}, {"name": "small-1", "group": "small", "verdict": "AC", "time_ms": 1.3, "memory_kib": 6500, "message": "", "transcript": null}, {"name": "small-2", "group": "small", "verdict": "AC", "time_ms": 1.4, "memory_kib": 6500, "message": "", "transcript": null}, {"name": "squares-1", "group": "squares", "verdict": "WA", "time_ms": 1.3, "memory_kib": 6500, "message": "the checker rejects the answer", "transcript": null}, {"name": "large-1", "group": "large", "verdict": "AC", "time_ms": 1.1, "memory_kib": 6520, "message": "", "transcript": null}], "feedback": {"counterexample": {"input": "4\n", "expected": "2\n", "got": "4\n", "stderr": "", "message": "expected a proper divisor of 4"}, "explanation": "4 is 2 times 2.", "mistake_id": "stops-early", "mistake": "The search stops before the square root.", "hint": "What divides 9?", "zh": {"explanation": "4 \u7b49\u4e8e 2 \u4e58 2\u3002", "mistake": "\u641c\u7d22\u5728\u5e73\u65b9\u6839\u4e4b\u524d\u5c31\u505c\u6b62\u4e86\u3002", "hint": "\u4ec0\u4e48\u6570\u80fd\u6574\u9664 9\uff1f"}, "picture": {"rows": ["##", "##"], "marks": [{"cell": [0, 0], "label": "1", "bad": false}, {"cell": [1, 1], "label": "", "bad": true}], "strokes": [], "caption": "A rectangle", "kind": "grid"}, "growth": [], "size_label": "", "fingerprint": "733ab5b4797dbd67"}, "groups": [{"name": "samples", "verdict": "AC", "score": 0, "max_score": 0, "passed": 2, "total": 2}, {"name": "small", "verdict": "AC", "score": 40, "max_score": 40, "passed": 2, "total": 2}, {"name": "squares", "verdict": "WA", "score": 0, "max_score": 25, "passed": 0, "total": 2}, {"name": "large", "verdict": "AC", "score": 35, "max_score": 35, "passed": 1, "total": 1}], "time_limit_ms": 3000, "memory_limit_kib": 131072, "file": "divisor.py", "sha256": "5f42616808112c21ac4600ed1a603cc197632a330e1048210b83d2a1ef1935a9", "problem_digest": "0b2b361248085401da7eedc86a013238a5bf1ad01938bf8595c079bb3e0b709d", "toolchain": "Python 3.11.7"}',NULL);
INSERT INTO "submissions" VALUES(2,3,1,'total','submit','total.py','b1cc8e78d648f2433f2928534ba366735df7176c1643cc06a84eccc770e23165',X'64656620746F74616C28726F77732C207363616C65293A0A2020202072657475726E205B73756D28726F772920666F7220726F7720696E20726F77735D0A',NULL,NULL,'c8da17fbe5529cffbf249d636c424b63d289f6c1','2026-12-27 00:00:00.812832',NULL,1,0,'WA',5.0,15.0,'{"schema": 1, "problem": "total", "language": "python", "style": "function", "verdict": "WA", "score": 5, "max_score": 15, "isolation": "namespaces", "time_ms": 3.9, "memory_kib": 7296, "message": "1 of 1 total is missing, such as 12000000000; 1 total should not be there", "cases": [{"name": "sample-1", "group": "samples", "verdict": "AC", "time_ms": 3.9, "memory_kib": 7296, "message": "", "transcript": {"input": "2 1\n1 2\n3 4\n", "expected": "3 7\n", "got": "3 7\n", "stderr": ""}}, {"name": "scaled-1", "group": "scaled", "verdict": "WA", "time_ms": 3.0, "memory_kib": 6580, "message": "1 of 1 total is missing; 1 total should not be there", "transcript": null}, {"name": "plain-1", "group": "plain", "verdict": "AC", "time_ms": 2.0, "memory_kib": 6580, "message": "", "transcript": null}], "feedback": {"counterexample": {"input": "1 3\n2000000000 2000000000\n", "expected": "12000000000\n", "got": "4000000000\n", "stderr": "", "message": "1 of 1 total is missing; 1 total should not be there; this one is wrong: 4000000000"}, "explanation": "On this input: 1 of 1 total is missing; 1 total should not be there; this one is wrong: 4000000000.", "mistake_id": null, "mistake": null, "hint": null, "zh": {"explanation": "\u5728\u8fd9\u4e2a\u8f93\u5165\u4e0a\uff1a1 of 1 total is missing; 1 total should not be there; this one is wrong: 4000000000\u3002", "mistake": null, "hint": null}, "picture": null, "growth": [], "size_label": "", "fingerprint": "c7141903b10b0508"}, "groups": [{"name": "samples", "verdict": "AC", "score": 0, "max_score": 0, "passed": 1, "total": 1}, {"name": "scaled", "verdict": "WA", "score": 0, "max_score": 10, "passed": 0, "total": 1}, {"name": "plain", "verdict": "AC", "score": 5, "max_score": 5, "passed": 1, "total": 1}], "time_limit_ms": 4000, "memory_limit_kib": 262144, "file": "total.py", "sha256": "b1cc8e78d648f2433f2928534ba366735df7176c1643cc06a84eccc770e23165", "problem_digest": "06077db21fd753f8c030530cf93e5f97e7ba48e7d013820ef1a9b77bab9df042", "toolchain": "Python 3.11.7"}',NULL);
INSERT INTO "submissions" VALUES(3,3,1,'divisor','input','divisor.py','5f42616808112c21ac4600ed1a603cc197632a330e1048210b83d2a1ef1935a9',X'6E203D20696E7428696E7075742829290A7072696E74286E65787428286420666F72206420696E2072616E676528322C206E292069662064202A2064203C206E20616E64206E20252064203D3D2030292C206E29290A',NULL,X'33350A','ca773097f068f2b2b77a34e176fe58d79061d10b','2026-12-27 00:00:00.846390',NULL,1,0,'AC',0.0,0.0,'{"schema": 1, "problem": "divisor", "language": "python", "style": "program", "verdict": "AC", "score": 0, "max_score": 0, "isolation": "namespaces", "time_ms": 6.4, "memory_kib": 7544, "message": "passed 1 case", "cases": [{"name": "input", "group": "samples", "verdict": "AC", "time_ms": 6.4, "memory_kib": 7544, "message": "", "transcript": {"input": "35\n", "expected": "5\n", "got": "5\n", "stderr": ""}}], "feedback": null, "groups": [{"name": "samples", "verdict": "AC", "score": 0, "max_score": 0, "passed": 1, "total": 1}], "time_limit_ms": 3000, "memory_limit_kib": 131072, "file": "divisor.py", "sha256": "5f42616808112c21ac4600ed1a603cc197632a330e1048210b83d2a1ef1935a9", "problem_digest": "0b2b361248085401da7eedc86a013238a5bf1ad01938bf8595c079bb3e0b709d", "toolchain": "Python 3.11.7"}',NULL);
INSERT INTO "submissions" VALUES(4,2,1,'divisor','submit','divisor.py','a4fe3fb05186f1d7b43c1c2ee3e6b8a08a6358963c2dd145ce498bb1f5549faa',X'6E203D20696E7428696E7075742829290A7072696E74286E657874286420666F72206420696E2072616E6765286E202F2F20322C20312C202D3129206966206E20252064203D3D203029290A',NULL,NULL,'75a0d35bedf4f0166e926b4db298d6e776602b38','2026-12-27 00:00:02.307608',NULL,1,0,'AC',100.0,100.0,'{"schema": 1, "problem": "divisor", "language": "python", "style": "program", "verdict": "AC", "score": 100, "max_score": 100, "isolation": "namespaces", "time_ms": 4.2, "memory_kib": 7356, "message": "passed 7 cases", "cases": [{"name": "sample-1", "group": "samples", "verdict": "AC", "time_ms": 4.2, "memory_kib": 7356, "message": "", "transcript": {"input": "6\n", "expected": "2\n", "got": "3\n", "stderr": ""}}, {"name": "generated-sample", "group": "samples", "verdict": "AC", "time_ms": 1.3, "memory_kib": 6480, "message": "", "transcript": {"input": "20\n", "expected": "2\n", "got": "10\n", "stderr": ""}}, {"name": "small-1", "group": "small", "verdict": "AC", "time_ms": 2.5, "memory_kib": 6484, "message": "", "transcript": null}, {"name": "small-2", "group": "small", "verdict": "AC", "time_ms": 1.4, "memory_kib": 6488, "message": "", "transcript": null}, {"name": "squares-1", "group": "squares", "verdict": "AC", "time_ms": 1.5, "memory_kib": 6488, "message": "", "transcript": null}, {"name": "squares-2", "group": "squares", "verdict": "AC", "time_ms": 1.4, "memory_kib": 6488, "message": "", "transcript": null}, {"name": "large-1", "group": "large", "verdict": "AC", "time_ms": 1.4, "memory_kib": 6552, "message": "", "transcript": null}], "feedback": null, "groups": [{"name": "samples", "verdict": "AC", "score": 0, "max_score": 0, "passed": 2, "total": 2}, {"name": "small", "verdict": "AC", "score": 40, "max_score": 40, "passed": 2, "total": 2}, {"name": "squares", "verdict": "AC", "score": 25, "max_score": 25, "passed": 2, "total": 2}, {"name": "large", "verdict": "AC", "score": 35, "max_score": 35, "passed": 1, "total": 1}], "time_limit_ms": 3000, "memory_limit_kib": 131072, "file": "divisor.py", "sha256": "a4fe3fb05186f1d7b43c1c2ee3e6b8a08a6358963c2dd145ce498bb1f5549faa", "problem_digest": "0b2b361248085401da7eedc86a013238a5bf1ad01938bf8595c079bb3e0b709d", "toolchain": "Python 3.11.7"}',NULL);
INSERT INTO "submissions" VALUES(5,2,1,'total','submit','total.py','dd43c2531131b962b23879569b471a8d2cce225902085c7f84a24a9dad7d4fa8',X'636C61737320536F6C7574696F6E3A0A2020202064656620746F74616C2873656C662C20726F77732C207363616C65293A0A202020202020202072657475726E205B7363616C65202A202861202B20622920666F7220612C206220696E20726576657273656428726F7773295D0A23205374696C6C20696E207468652071756575652E0A',NULL,NULL,'949410a91e680942245b3b186cdc0dda561453cf','2026-12-27 00:00:03.134960','2026-12-27 00:00:03.134960',0,0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE tokens (
	sha256 TEXT NOT NULL, 
	purpose VARCHAR(16) NOT NULL, 
	user_id INTEGER, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY (sha256), 
	CONSTRAINT fk_tokens_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "tokens" VALUES('2828772bbd1487ac478cbb6380b769687feb9607e8386c0247201f27aa2029f8','session',1,'2200-01-09 23:59:59.776077');
INSERT INTO "tokens" VALUES('69916e1b6f921dcb79eada1d56bd534e9bc0918b4557d71cbc4b7b5f9d3f1539','link',6,'2200-01-09 23:59:59.879270');
INSERT INTO "tokens" VALUES('5bbbcb6b31144552f65968efa688e0b53c55226e2cfaf7f93e3d8169a95a6700','session',2,'2200-01-10 00:00:00.051956');
INSERT INTO "tokens" VALUES('09615d8125b5c05336e2dee0a8243a1131bae9d04d9464cab439b1f29d2be1fb','api',2,'2200-06-25 00:00:00.086926');
INSERT INTO "tokens" VALUES('50ffe906ee712bb6e6ce6b186209ba193c27e7bea346b864952a10c7e15a22e4','session',3,'2200-01-10 00:00:00.245401');
INSERT INTO "tokens" VALUES('65388c51a83dcc8562e97ca7d0be147a2807613a4f7764d296ff10eb3476342d','api',3,'2200-06-25 00:00:00.268672');
INSERT INTO "tokens" VALUES('6b33310a544279881b6f95f41691680e05604022d6df800b3ea46546a0f95ef1','session',4,'2200-01-10 00:00:00.407728');
INSERT INTO "tokens" VALUES('dbdf5d9d766050118d7320e4a1ba2ac27360fdfde03b950afebe8600c2bba661','api',4,'2200-06-25 00:00:00.429044');
INSERT INTO "tokens" VALUES('71e1f34a5dcf052569619e2f14b5f14153d3d1fe9a514e2670f0d51f5bc7227b','session',5,'2200-01-10 00:00:00.565337');
INSERT INTO "tokens" VALUES('7ed942797841120983e459d115c2ee2aad78abb897fb70cbd7b3a5799899ca8e','api',5,'2200-06-25 00:00:00.583680');
INSERT INTO "tokens" VALUES('61ff5f8018c789b153c7cad4dfaf39df3bd16e9e9aabab7c4f9f8869c3ee344f','api',1,'2200-06-25 00:00:03.053549');
CREATE TABLE users (
	id INTEGER NOT NULL, 
	login TEXT NOT NULL, 
	folded_login TEXT NOT NULL, 
	name TEXT NOT NULL, 
	email TEXT NOT NULL, 
	aliases JSON NOT NULL, 
	role VARCHAR(16) NOT NULL, 
	active BOOLEAN NOT NULL, 
	password_hash TEXT, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_folded_login UNIQUE (folded_login)
);
INSERT INTO "users" VALUES(1,'rhea','rhea','Rhea Marsh','','[]','instructor',1,'$argon2id$v=19$m=19456,t=2,p=1$U3aWRNEHOYjrcVJ0Rzr2Gg$ACs3lP7VZRadOHT4SXJNftpmk0pjioLTAWcRwGIUWPw');
INSERT INTO "users" VALUES(2,'40101','40101','Ada Quill','ada@example.edu','["ada@example.edu"]','student',1,'$argon2id$v=19$m=19456,t=2,p=1$JFCqehIyiWSzFkq5aNV7Lw$i5D1wnBnN1dC6ImQJWrgVl1wurj80C/N3KRYCXT0nUw');
INSERT INTO "users" VALUES(3,'40102','40102','王芳','','[]','student',1,'$argon2id$v=19$m=19456,t=2,p=1$4GAxGa9/8RbXolqmfaK/sg$TtYsCxjw9Rt7FV2EXF9DRUG/IhtaP0ZBdQkRgaSr18k');
INSERT INTO "users" VALUES(4,'40103','40103','Cy Marsh','','[]','student',1,'$argon2id$v=19$m=19456,t=2,p=1$xoWdjIVwHrBERF6/5AcbXQ$sQLbJtQvCWOcHKPh/KDf/msbApWcKi4EYwXhk56px/g');
INSERT INTO "users" VALUES(5,'40104','40104','Di Okafor','','[]','student',1,'$argon2id$v=19$m=19456,t=2,p=1$4EXgjYhDw1c0InwwZs9iyQ$Gd+dGS+SH3OjL+gWCSH6+AQ7UOPE7jTaQxyKdEIHdNk');
INSERT INTO "users" VALUES(6,'40105','40105','Ed Absent','','[]','student',1,NULL);
CREATE INDEX ix_tokens_user_id ON tokens (user_id);
CREATE INDEX ix_submissions_assignment_id ON submissions (assignment_id);
CREATE INDEX ix_submissions_due_at ON submissions (due_at);
CREATE INDEX ix_submissions_user_id_assignment_id_problem ON submissions (user_id, assignment_id, problem);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',5);
COMMIT;
