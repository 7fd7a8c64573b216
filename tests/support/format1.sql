-- The rows that format 1 has for a run of two cases on a simulated card, one of which failed.
INSERT INTO run VALUES(1,'c8920b84-b4e8-4b9d-9983-91d46dfc9f20',NULL,NULL,'old','{"vendor":"acme"}',replace('name: old\ntags: {vendor: acme}\nbenchmarks: [{benchmark: stream}, {benchmark: transfer}]\n','\n',char(10)),'[]','2 cases 0d47f2ccd840cdaa, 1 times','complete',2,'node001,0,0,1,1','2026-12-25T15:12:17.435Z','2026-12-25T15:12:17.447Z',1,1,NULL,'0.1.0+2d94674','{"mpi":null,"sqlite":"3.40.1"}');
INSERT INTO host VALUES(1,1,'node001@f6298bff','node001',NULL,'2026-12-25T15:12:17.436Z',1,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux','{"cuda":{"versions":""},"opencl":{"unavailable":"gpuvet was built without it"}}');
INSERT INTO device VALUES(1,1,0,'GPU-2a228f49-0000-0000-0000-000000000000','2026-12-25T15:12:17.437Z',2,'Simulated GPU','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16);
INSERT INTO setup VALUES(1,'stream','{"kernel":"triad","precision":"fp64","size":268435456}','stream/1 kernel=triad precision=fp64 size=256MiB','{"concurrency":"alone"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s');
INSERT INTO setup VALUES(2,'transfer','{"direction":"h2d","memory":"pinned","size":268435456}','transfer/1 direction=h2d memory=pinned size=256MiB','{"concurrency":"alone"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s');
INSERT INTO result VALUES(1,'f7c7fbd9-b49d-4104-b218-d75bef73aeef',1,NULL,1,423569548255339774,1,1,0,0,'f9bc3ada-9452-47c3-8400-93a9849bb6b3',1,1.0,1,0,'2026-12-25T15:12:17.441Z','ok',NULL,0.00050317430226771292511,1600.4520985484236916,1598.3871571405413761,1603.3484987953631843,'median',10,'converged',NULL,805306368.0,2000.0,'[]','measured');
INSERT INTO result VALUES(2,'3dec8ad6-f501-42e9-836c-589ae4b47ade',1,NULL,2,533430859199555756,2,1,0,0,'c4d52b44-673f-4c4d-a3c3-49badf2a535f',1,NULL,1,0,'2026-12-25T15:12:17.445Z','wrong','a planted wrong answer',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured');
INSERT INTO timing VALUES(1,'[0.000503035447483552,0.000502265333210495,0.000503824348439251,0.000502200341543442,0.000503117079582046,0.000502950065639248,0.000503304566118339,0.00050323152495338,0.000503597946128753,0.000503970163938955]');
INSERT INTO metric VALUES(1,'build_seconds',0.00050331647999999999665,'s');
INSERT INTO metric VALUES(1,'cpu_seconds',0.00050331647999999999665,'s');
INSERT INTO metric VALUES(1,'setup_seconds',0.00050331647999999999665,'s');
INSERT INTO metric VALUES(1,'wall_seconds',0.00050331647999999999665,'s');
PRAGMA application_id = 1196447062;
PRAGMA user_version = 1;
