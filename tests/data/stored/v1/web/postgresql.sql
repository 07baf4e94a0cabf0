COMMENT ON SCHEMA public IS '';


CREATE TABLE public.assignments (
    id integer NOT NULL,
    file text NOT NULL,
    content bytea NOT NULL,
    state character varying(16) NOT NULL
);


CREATE SEQUENCE public.assignments_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.assignments_id_seq OWNED BY public.assignments.id;


CREATE TABLE public.drafts (
    user_id integer NOT NULL,
    assignment_id integer NOT NULL,
    problem text NOT NULL,
    language text NOT NULL,
    style character varying(16) NOT NULL,
    text text NOT NULL,
    saved_at timestamp without time zone NOT NULL
);


CREATE TABLE public.grader_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE public.submissions (
    id integer NOT NULL,
    user_id integer NOT NULL,
    assignment_id integer NOT NULL,
    problem text NOT NULL,
    mode character varying(16) NOT NULL,
    file text NOT NULL,
    sha256 text NOT NULL,
    source bytea NOT NULL,
    style character varying(16),
    stdin bytea,
    request_key text NOT NULL,
    submitted_at timestamp without time zone NOT NULL,
    due_at timestamp without time zone,
    version integer NOT NULL,
    failures integer NOT NULL,
    verdict character varying(16),
    score double precision,
    max_score double precision,
    result text,
    error text
);


CREATE SEQUENCE public.submissions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.submissions_id_seq OWNED BY public.submissions.id;


CREATE TABLE public.tokens (
    sha256 text NOT NULL,
    purpose character varying(16) NOT NULL,
    user_id integer,
    expires_at timestamp without time zone NOT NULL
);


CREATE TABLE public.users (
    id integer NOT NULL,
    login text NOT NULL,
    folded_login text NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    aliases json NOT NULL,
    role character varying(16) NOT NULL,
    active boolean NOT NULL,
    password_hash text
);


CREATE SEQUENCE public.users_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.users_id_seq OWNED BY public.users.id;


ALTER TABLE ONLY public.assignments ALTER COLUMN id SET DEFAULT nextval('public.assignments_id_seq'::regclass);


ALTER TABLE ONLY public.submissions ALTER COLUMN id SET DEFAULT nextval('public.submissions_id_seq'::regclass);


ALTER TABLE ONLY public.users ALTER COLUMN id SET DEFAULT nextval('public.users_id_seq'::regclass);


INSERT INTO public.assignments VALUES (1, 'assignment.yaml', '\x76657273696f6e3a20310a7469746c653a204c616220310a6578657263697365733a207b64697669736f723a2035302c20746f74616c3a2033302c2068616c663a2032307d0a6c616e6775616765733a205b707974686f6e2c207368656c6c5d0a666565646261636b3a2066756c6c0a646561646c696e653a20323032302d30332d30342032333a35390a74696d657a6f6e653a20417369612f5368616e676861690a6c6174653a207b70657263656e743a20352c2070657263656e745f7065725f6461793a2031302c206d61785f70657263656e743a2035302c2067726163655f6d696e757465733a2031352c206d61785f646179733a203130303030307d0a617474656d70743a20626573740a6d61785f617474656d7074733a20390a67726164655f6472616674733a2066616c73650a6e6f745f7375626d69747465643a207a65726f0a0a657874656e73696f6e733a0a20202d207b73747564656e743a2034303130312c20646561646c696e653a20323230302d30332d30372c20726561736f6e3a20496c6c6e6573737d0a7375626d69747465643a0a20202d207b73747564656e743a2034303130322c2074696d653a20323032302d30332d30362031303a30307d0a6d6174636865733a0a20202d207b75706c6f61643a2073747261792c2073747564656e743a2034303130342c20726561736f6e3a204120666f6c64657220776974686f757420616e2069647d0a66696c65733a0a20202d207b706174683a2034303130322f6d696e652e70792c2065786572636973653a20746f74616c7d0a20202d207b706174683a2034303130332f736372617463682e70792c2065786572636973653a2069676e6f72657d0a6f76657272696465733a0a20202d207b73747564656e743a2034303130332c2065786572636973653a20746f74616c2c2073636f72653a2031322e352c20726561736f6e3a2053686f776e20776f726b696e6720696e20706572736f6e7d0a', 'open');


INSERT INTO public.drafts VALUES (3, 1, 'total', 'python', 'function', 'def total(rows, scale):
    pass  # 还没写完 <unfinished>
', '2026-12-27 00:00:02.417019');


INSERT INTO public.grader_version VALUES ('001');


INSERT INTO public.submissions VALUES (1, 3, 1, 'divisor', 'submit', 'divisor.py', '5f42616808112c21ac4600ed1a603cc197632a330e1048210b83d2a1ef1935a9', '\x6e203d20696e7428696e7075742829290a7072696e74286e65787428286420666f72206420696e2072616e676528322c206e292069662064202a2064203c206e20616e64206e20252064203d3d2030292c206e29290a', NULL, NULL, '4b2c652fbec9d649fd7ba44585a6e133e5c1eae8', '2026-12-27 00:00:00.716032', NULL, 1, 0, 'WA', 75, 100, '{"schema": 1, "problem": "divisor", "language": "python", "style": "program", "verdict": "WA", "score": 75, "max_score": 100, "isolation": "namespaces", "time_ms": 3.5, "memory_kib": 7380, "message": "the checker rejects the answer", "cases": [{"name": "sample-1", "group": "samples", "verdict": "AC", "time_ms": 3.5, "memory_kib": 7380, "message": "", "transcript": {"input": "6\n", "expected": "2\n", "got": "2\n", "stderr": ""}}, {"name": "generated-sample", "group": "samples", "verdict": "AC", "time_ms": 1.3, "memory_kib": 6496, "message": "", "transcript": {"input": "20\n", "expected": "2\n", "got": "2\n", "stderr": ""}}, {"name": "small-1", "group": "small", "verdict": "AC", "time_ms": 1.3, "memory_kib": 6500, "message": "", "transcript": null}, {"name": "small-2", "group": "small", "verdict": "AC", "time_ms": 1.4, "memory_kib": 6500, "message": "", "transcript": null}, {"name": "squares-1", "group": "squares", "verdict": "WA", "time_ms": 1.3, "memory_kib": 6500, "message": "the checker rejects the answer", "transcript": null}, {"name": "large-1", "group": "large", "verdict": "AC", "time_ms": 1.1, "memory_kib": 6520, "message": "", "transcript": null}], "feedback": {"counterexample": {"input": "4\n", "expected": "2\n", "got": "4\n", "stderr": "", "message": "expected a proper divisor of 4"}, "explanation": "4 is 2 times 2.", "mistake_id": "stops-early", "mistake": "The search stops before the square root.", "hint": "What divides 9?", "zh": {"explanation": "4 \u7b49\u4e8e 2 \u4e58 2\u3002", "mistake": "\u641c\u7d22\u5728\u5e73\u65b9\u6839\u4e4b\u524d\u5c31\u505c\u6b62\u4e86\u3002", "hint": "\u4ec0\u4e48\u6570\u80fd\u6574\u9664 9\uff1f"}, "picture": {"rows": ["##", "##"], "marks": [{"cell": [0, 0], "label": "1", "bad": false}, {"cell": [1, 1], "label": "", "bad": true}], "strokes": [], "caption": "A rectangle", "kind": "grid"}, "growth": [], "size_label": "", "fingerprint": "733ab5b4797dbd67"}, "groups": [{"name": "samples", "verdict": "AC", "score": 0, "max_score": 0, "passed": 2, "total": 2}, {"name": "small", "verdict": "AC", "score": 40, "max_score": 40, "passed": 2, "total": 2}, {"name": "squares", "verdict": "WA", "score": 0, "max_score": 25, "passed": 0, "total": 2}, {"name": "large", "verdict": "AC", "score": 35, "max_score": 35, "passed": 1, "total": 1}], "time_limit_ms": 3000, "memory_limit_kib": 131072, "file": "divisor.py", "sha256": "5f42616808112c21ac4600ed1a603cc197632a330e1048210b83d2a1ef1935a9", "problem_digest": "0b2b361248085401da7eedc86a013238a5bf1ad01938bf8595c079bb3e0b709d", "toolchain": "Python 3.11.7"}', NULL);
INSERT INTO public.submissions VALUES (2, 3, 1, 'total', 'submit', 'total.py', 'b1cc8e78d648f2433f2928534ba366735df7176c1643cc06a84eccc770e23165', '\x64656620746f74616c28726f77732c207363616c65293a0a2020202072657475726e205b73756d28726f772920666f7220726f7720696e20726f77735d0a', NULL, NULL, 'c8da17fbe5529cffbf249d636c424b63d289f6c1', '2026-12-27 00:00:00.812832', NULL, 1, 0, 'WA', 5, 15, '{"schema": 1, "problem": "total", "language": "python", "style": "function", "verdict": "WA", "score": 5, "max_score": 15, "isolation": "namespaces", "time_ms": 3.9, "memory_kib": 7296, "message": "1 of 1 total is missing, such as 12000000000; 1 total should not be there", "cases": [{"name": "sample-1", "group": "samples", "verdict": "AC", "time_ms": 3.9, "memory_kib": 7296, "message": "", "transcript": {"input": "2 1\n1 2\n3 4\n", "expected": "3 7\n", "got": "3 7\n", "stderr": ""}}, {"name": "scaled-1", "group": "scaled", "verdict": "WA", "time_ms": 3.0, "memory_kib": 6580, "message": "1 of 1 total is missing; 1 total should not be there", "transcript": null}, {"name": "plain-1", "group": "plain", "verdict": "AC", "time_ms": 2.0, "memory_kib": 6580, "message": "", "transcript": null}], "feedback": {"counterexample": {"input": "1 3\n2000000000 2000000000\n", "expected": "12000000000\n", "got": "4000000000\n", "stderr": "", "message": "1 of 1 total is missing; 1 total should not be there; this one is wrong: 4000000000"}, "explanation": "On this input: 1 of 1 total is missing; 1 total should not be there; this one is wrong: 4000000000.", "mistake_id": null, "mistake": null, "hint": null, "zh": {"explanation": "\u5728\u8fd9\u4e2a\u8f93\u5165\u4e0a\uff1a1 of 1 total is missing; 1 total should not be there; this one is wrong: 4000000000\u3002", "mistake": null, "hint": null}, "picture": null, "growth": [], "size_label": "", "fingerprint": "c7141903b10b0508"}, "groups": [{"name": "samples", "verdict": "AC", "score": 0, "max_score": 0, "passed": 1, "total": 1}, {"name": "scaled", "verdict": "WA", "score": 0, "max_score": 10, "passed": 0, "total": 1}, {"name": "plain", "verdict": "AC", "score": 5, "max_score": 5, "passed": 1, "total": 1}], "time_limit_ms": 4000, "memory_limit_kib": 262144, "file": "total.py", "sha256": "b1cc8e78d648f2433f2928534ba366735df7176c1643cc06a84eccc770e23165", "problem_digest": "06077db21fd753f8c030530cf93e5f97e7ba48e7d013820ef1a9b77bab9df042", "toolchain": "Python 3.11.7"}', NULL);
INSERT INTO public.submissions VALUES (3, 3, 1, 'divisor', 'input', 'divisor.py', '5f42616808112c21ac4600ed1a603cc197632a330e1048210b83d2a1ef1935a9', '\x6e203d20696e7428696e7075742829290a7072696e74286e65787428286420666f72206420696e2072616e676528322c206e292069662064202a2064203c206e20616e64206e20252064203d3d2030292c206e29290a', NULL, '\x33350a', 'ca773097f068f2b2b77a34e176fe58d79061d10b', '2026-12-27 00:00:00.84639', NULL, 1, 0, 'AC', 0, 0, '{"schema": 1, "problem": "divisor", "language": "python", "style": "program", "verdict": "AC", "score": 0, "max_score": 0, "isolation": "namespaces", "time_ms": 6.4, "memory_kib": 7544, "message": "passed 1 case", "cases": [{"name": "input", "group": "samples", "verdict": "AC", "time_ms": 6.4, "memory_kib": 7544, "message": "", "transcript": {"input": "35\n", "expected": "5\n", "got": "5\n", "stderr": ""}}], "feedback": null, "groups": [{"name": "samples", "verdict": "AC", "score": 0, "max_score": 0, "passed": 1, "total": 1}], "time_limit_ms": 3000, "memory_limit_kib": 131072, "file": "divisor.py", "sha256": "5f42616808112c21ac4600ed1a603cc197632a330e1048210b83d2a1ef1935a9", "problem_digest": "0b2b361248085401da7eedc86a013238a5bf1ad01938bf8595c079bb3e0b709d", "toolchain": "Python 3.11.7"}', NULL);
INSERT INTO public.submissions VALUES (4, 2, 1, 'divisor', 'submit', 'divisor.py', 'a4fe3fb05186f1d7b43c1c2ee3e6b8a08a6358963c2dd145ce498bb1f5549faa', '\x6e203d20696e7428696e7075742829290a7072696e74286e657874286420666f72206420696e2072616e6765286e202f2f20322c20312c202d3129206966206e20252064203d3d203029290a', NULL, NULL, '75a0d35bedf4f0166e926b4db298d6e776602b38', '2026-12-27 00:00:02.307608', NULL, 1, 0, 'AC', 100, 100, '{"schema": 1, "problem": "divisor", "language": "python", "style": "program", "verdict": "AC", "score": 100, "max_score": 100, "isolation": "namespaces", "time_ms": 4.2, "memory_kib": 7356, "message": "passed 7 cases", "cases": [{"name": "sample-1", "group": "samples", "verdict": "AC", "time_ms": 4.2, "memory_kib": 7356, "message": "", "transcript": {"input": "6\n", "expected": "2\n", "got": "3\n", "stderr": ""}}, {"name": "generated-sample", "group": "samples", "verdict": "AC", "time_ms": 1.3, "memory_kib": 6480, "message": "", "transcript": {"input": "20\n", "expected": "2\n", "got": "10\n", "stderr": ""}}, {"name": "small-1", "group": "small", "verdict": "AC", "time_ms": 2.5, "memory_kib": 6484, "message": "", "transcript": null}, {"name": "small-2", "group": "small", "verdict": "AC", "time_ms": 1.4, "memory_kib": 6488, "message": "", "transcript": null}, {"name": "squares-1", "group": "squares", "verdict": "AC", "time_ms": 1.5, "memory_kib": 6488, "message": "", "transcript": null}, {"name": "squares-2", "group": "squares", "verdict": "AC", "time_ms": 1.4, "memory_kib": 6488, "message": "", "transcript": null}, {"name": "large-1", "group": "large", "verdict": "AC", "time_ms": 1.4, "memory_kib": 6552, "message": "", "transcript": null}], "feedback": null, "groups": [{"name": "samples", "verdict": "AC", "score": 0, "max_score": 0, "passed": 2, "total": 2}, {"name": "small", "verdict": "AC", "score": 40, "max_score": 40, "passed": 2, "total": 2}, {"name": "squares", "verdict": "AC", "score": 25, "max_score": 25, "passed": 2, "total": 2}, {"name": "large", "verdict": "AC", "score": 35, "max_score": 35, "passed": 1, "total": 1}], "time_limit_ms": 3000, "memory_limit_kib": 131072, "file": "divisor.py", "sha256": "a4fe3fb05186f1d7b43c1c2ee3e6b8a08a6358963c2dd145ce498bb1f5549faa", "problem_digest": "0b2b361248085401da7eedc86a013238a5bf1ad01938bf8595c079bb3e0b709d", "toolchain": "Python 3.11.7"}', NULL);
INSERT INTO public.submissions VALUES (5, 2, 1, 'total', 'submit', 'total.py', 'dd43c2531131b962b23879569b471a8d2cce225902085c7f84a24a9dad7d4fa8', '\x636c61737320536f6c7574696f6e3a0a2020202064656620746f74616c2873656c662c20726f77732c207363616c65293a0a202020202020202072657475726e205b7363616c65202a202861202b20622920666f7220612c206220696e20726576657273656428726f7773295d0a23205374696c6c20696e207468652071756575652e0a', NULL, NULL, '949410a91e680942245b3b186cdc0dda561453cf', '2026-12-27 00:00:03.13496', '2026-12-27 00:00:03.13496', 0, 0, NULL, NULL, NULL, NULL, NULL);


INSERT INTO public.tokens VALUES ('2828772bbd1487ac478cbb6380b769687feb9607e8386c0247201f27aa2029f8', 'session', 1, '2200-01-09 23:59:59.776077');
INSERT INTO public.tokens VALUES ('69916e1b6f921dcb79eada1d56bd534e9bc0918b4557d71cbc4b7b5f9d3f1539', 'link', 6, '2200-01-09 23:59:59.87927');
INSERT INTO public.tokens VALUES ('5bbbcb6b31144552f65968efa688e0b53c55226e2cfaf7f93e3d8169a95a6700', 'session', 2, '2200-01-10 00:00:00.051956');
INSERT INTO public.tokens VALUES ('09615d8125b5c05336e2dee0a8243a1131bae9d04d9464cab439b1f29d2be1fb', 'api', 2, '2200-06-25 00:00:00.086926');
INSERT INTO public.tokens VALUES ('50ffe906ee712bb6e6ce6b186209ba193c27e7bea346b864952a10c7e15a22e4', 'session', 3, '2200-01-10 00:00:00.245401');
INSERT INTO public.tokens VALUES ('65388c51a83dcc8562e97ca7d0be147a2807613a4f7764d296ff10eb3476342d', 'api', 3, '2200-06-25 00:00:00.268672');
INSERT INTO public.tokens VALUES ('6b33310a544279881b6f95f41691680e05604022d6df800b3ea46546a0f95ef1', 'session', 4, '2200-01-10 00:00:00.407728');
INSERT INTO public.tokens VALUES ('dbdf5d9d766050118d7320e4a1ba2ac27360fdfde03b950afebe8600c2bba661', 'api', 4, '2200-06-25 00:00:00.429044');
INSERT INTO public.tokens VALUES ('71e1f34a5dcf052569619e2f14b5f14153d3d1fe9a514e2670f0d51f5bc7227b', 'session', 5, '2200-01-10 00:00:00.565337');
INSERT INTO public.tokens VALUES ('7ed942797841120983e459d115c2ee2aad78abb897fb70cbd7b3a5799899ca8e', 'api', 5, '2200-06-25 00:00:00.58368');
INSERT INTO public.tokens VALUES ('61ff5f8018c789b153c7cad4dfaf39df3bd16e9e9aabab7c4f9f8869c3ee344f', 'api', 1, '2200-06-25 00:00:03.053549');


INSERT INTO public.users VALUES (1, 'rhea', 'rhea', 'Rhea Marsh', '', '[]', 'instructor', true, '$argon2id$v=19$m=19456,t=2,p=1$U3aWRNEHOYjrcVJ0Rzr2Gg$ACs3lP7VZRadOHT4SXJNftpmk0pjioLTAWcRwGIUWPw');
INSERT INTO public.users VALUES (2, '40101', '40101', 'Ada Quill', 'ada@example.edu', '["ada@example.edu"]', 'student', true, '$argon2id$v=19$m=19456,t=2,p=1$JFCqehIyiWSzFkq5aNV7Lw$i5D1wnBnN1dC6ImQJWrgVl1wurj80C/N3KRYCXT0nUw');
INSERT INTO public.users VALUES (3, '40102', '40102', '王芳', '', '[]', 'student', true, '$argon2id$v=19$m=19456,t=2,p=1$4GAxGa9/8RbXolqmfaK/sg$TtYsCxjw9Rt7FV2EXF9DRUG/IhtaP0ZBdQkRgaSr18k');
INSERT INTO public.users VALUES (4, '40103', '40103', 'Cy Marsh', '', '[]', 'student', true, '$argon2id$v=19$m=19456,t=2,p=1$xoWdjIVwHrBERF6/5AcbXQ$sQLbJtQvCWOcHKPh/KDf/msbApWcKi4EYwXhk56px/g');
INSERT INTO public.users VALUES (5, '40104', '40104', 'Di Okafor', '', '[]', 'student', true, '$argon2id$v=19$m=19456,t=2,p=1$4EXgjYhDw1c0InwwZs9iyQ$Gd+dGS+SH3OjL+gWCSH6+AQ7UOPE7jTaQxyKdEIHdNk');
INSERT INTO public.users VALUES (6, '40105', '40105', 'Ed Absent', '', '[]', 'student', true, NULL);


SELECT pg_catalog.setval('public.assignments_id_seq', 1, true);


SELECT pg_catalog.setval('public.submissions_id_seq', 5, true);


SELECT pg_catalog.setval('public.users_id_seq', 6, true);


ALTER TABLE ONLY public.grader_version
    ADD CONSTRAINT grader_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT pk_assignments PRIMARY KEY (id);


ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT pk_drafts PRIMARY KEY (user_id, assignment_id, problem, language, style);


ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT pk_submissions PRIMARY KEY (id);


ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (sha256);


ALTER TABLE ONLY public.users
    ADD CONSTRAINT pk_users PRIMARY KEY (id);


ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT uq_submissions_user_id_request_key UNIQUE (user_id, request_key);


ALTER TABLE ONLY public.users
    ADD CONSTRAINT uq_users_folded_login UNIQUE (folded_login);


CREATE INDEX ix_submissions_assignment_id ON public.submissions USING btree (assignment_id);


CREATE INDEX ix_submissions_due_at ON public.submissions USING btree (due_at);


CREATE INDEX ix_submissions_user_id_assignment_id_problem ON public.submissions USING btree (user_id, assignment_id, problem);


CREATE INDEX ix_tokens_user_id ON public.tokens USING btree (user_id);


ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT fk_drafts_assignment_id FOREIGN KEY (assignment_id) REFERENCES public.assignments(id);


ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT fk_drafts_user_id FOREIGN KEY (user_id) REFERENCES public.users(id);


ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT fk_submissions_assignment_id FOREIGN KEY (assignment_id) REFERENCES public.assignments(id);


ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT fk_submissions_user_id FOREIGN KEY (user_id) REFERENCES public.users(id);


ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_user_id FOREIGN KEY (user_id) REFERENCES public.users(id);


