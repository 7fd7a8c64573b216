PRAGMA application_id = 1196447062;
PRAGMA user_version = 3;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE run (
    id             INTEGER PRIMARY KEY,
    uuid           TEXT NOT NULL UNIQUE,
    submission_id  TEXT,
    submission_job INTEGER,
    job            TEXT NOT NULL,
    tags           TEXT NOT NULL,
    spec           TEXT NOT NULL,
    overrides      TEXT NOT NULL,
    fingerprint    TEXT NOT NULL, -- equal for jobs that can resume each other
    state          TEXT NOT NULL CHECK (state IN ('running', 'complete', 'interrupted')),
    revision       INTEGER NOT NULL, -- rises at every start and end
    owner          TEXT NOT NULL,    -- the one process that may add results
    started        TEXT NOT NULL,
    finished       TEXT,
    ranks          INTEGER NOT NULL,
    nodes          INTEGER NOT NULL,
    slurm_job_id   TEXT,
    version        TEXT NOT NULL,
    libraries      TEXT NOT NULL
, is_imported INTEGER NOT NULL DEFAULT 0);
INSERT INTO run VALUES(1,'62efb851-1234-4c6c-aba8-602565a52044',NULL,NULL,'acceptance','{"vendor":"acme"}',replace('{name: acceptance, benchmarks: [{benchmark: flops, precision: [fp32, fp64]},\n  {benchmark: stream, size: 1GiB}, {benchmark: fft, batch: 32}, {benchmark: transfer, size: 64MiB},\n  {benchmark: launch, mode: roundtrip}]}\n','\n',char(10)),'["tags.vendor=acme"]','6 cases 43f7b779a590a28a, 1 times','complete',4,'node001,504158cf,4026531836,31362,44210','2025-01-15T09:26:02.645Z','2025-01-15T09:26:05.108Z',3,3,NULL,'0.1.0+bc42c25','{"mpi":"Open MPI v4.1.4","sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(2,'5608b564-3e53-4a96-8622-eca35acb33a3',NULL,NULL,'burn-in','{"vendor":"acme"}',replace('{name: burn-in, benchmarks: [{benchmark: stream, size: 1GiB, concurrency: node, duration: 10s}]}\n','\n',char(10)),'["tags.vendor=acme"]','1 cases 0c370c76deddef37, 1 times','complete',2,'node001,504158cf,4026531836,31434,44298','2025-01-15T09:26:05.896Z','2025-01-15T09:26:06.074Z',3,3,NULL,'0.1.0+bc42c25','{"mpi":"Open MPI v4.1.4","sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(3,'60e5fe43-c617-4202-b5fc-e4458adc303d',NULL,NULL,'server','{"vendor":"orbit"}',replace('{name: server, benchmarks: [\n  {benchmark: transfer, size: 64MiB, concurrency: [pairs, node]}, {benchmark: transfer, size: 64MiB, numa: far},\n  {benchmark: transfer, size: 64MiB, concurrency: 4}, {benchmark: peer}, {benchmark: exchange, concurrency: pairs}]}\n','\n',char(10)),'["tags.vendor=orbit"]','6 cases 282d25d40a84b023, 1 times','complete',2,'node001,504158cf,4026531836,31537,44397','2025-01-15T09:26:06.667Z','2025-01-15T09:26:07.029Z',1,1,NULL,'0.1.0+bc42c25','{"mpi":"Open MPI v4.1.4","sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(4,'28134b0f-eb3f-4c7a-96af-a6974d2a074f',NULL,NULL,'card','{"vendor":"orbit"}',replace('{name: card, devices: 0, benchmarks: [\n  {benchmark: transfer, size: [4KiB, 1MiB]}, {benchmark: transfer, size: 64MiB, memory: pageable},\n  {benchmark: launch, host_cores: 1, host_share: [100%, 25%]}, {benchmark: launch, host_cores: 999},\n  {benchmark: fft, shape: [1009x1009, 1024x1024], precision: [fp32, fp64]},\n  {benchmark: fft, batch: 32}, {benchmark: fft, backend: opencl}, {benchmark: flops, backend: [cuda, opencl]},\n  {benchmark: mandelbrot, backend: opencl},\n  {benchmark: fft_step, data: [resident, roundtrip], launch: [direct, graph]}, {benchmark: gemm, duration: 10s}]}\n','\n',char(10)),'["tags.vendor=orbit"]','20 cases a75718c10476c9fb, 1 times','complete',2,'node001,504158cf,4026531836,31656,44489','2025-01-15T09:26:07.616Z','2025-01-15T09:26:07.897Z',1,1,NULL,'0.1.0+bc42c25','{"mpi":"Open MPI v4.1.4","sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(5,'790f5f88-653d-4766-ba14-9804308ace5f',NULL,NULL,'scaling','{"vendor":"orbit"}',replace('{name: scaling, benchmarks: [{benchmark: pipeline, concurrency: [alone, cluster]},\n  {benchmark: exchange, pattern: ring, path: [device, host], concurrency: cluster},\n  {benchmark: transfer, size: 64MiB, network: [idle, busy]}]}\n','\n',char(10)),'["tags.vendor=orbit","devices=[0, 1]"]','6 cases 37b0913d264a0008, 1 times','complete',2,'node001,504158cf,4026531836,31719,44579','2025-01-15T09:26:08.539Z','2025-01-15T09:26:08.673Z',1,1,NULL,'0.1.0+bc42c25','{"mpi":"Open MPI v4.1.4","sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(6,'de775061-351a-4806-900d-4abd94a9118e',NULL,NULL,'scaling','{"vendor":"orbit"}',replace('{name: scaling, benchmarks: [{benchmark: pipeline, concurrency: [alone, cluster]},\n  {benchmark: exchange, pattern: ring, path: [device, host], concurrency: cluster},\n  {benchmark: transfer, size: 64MiB, network: [idle, busy]}]}\n','\n',char(10)),'["tags.vendor=orbit","devices=0"]','6 cases 37b0913d264a0008, 1 times','complete',2,'node001,504158cf,4026531836,31800,44660','2025-01-15T09:26:09.392Z','2025-01-15T09:26:09.679Z',2,2,NULL,'0.1.0+bc42c25','{"mpi":"Open MPI v4.1.4","sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(7,'6c12a8aa-06a9-4acd-a238-8d0a4c309375',NULL,NULL,'sharing','{"vendor":"orbit"}',replace('{name: sharing, devices: 7, benchmarks: [{benchmark: flops}]}\n','\n',char(10)),'["tags.vendor=orbit"]','1 cases 084f37eba417c607, 1 times','complete',2,'node001,504158cf,4026531836,31976,44855','2025-01-15T09:26:11.439Z','2025-01-15T09:26:11.457Z',2,2,NULL,'0.1.0+bc42c25','{"mpi":"Open MPI v4.1.4","sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(8,'144810c2-fc30-4035-a6fc-ad7e29526a9c',NULL,NULL,'sharing','{"vendor":"orbit"}',replace('{devices: 0, share_devices: true, tags: {vendor: orbit}, benchmarks: [{benchmark: transfer, size: 64MiB}]}\n','\n',char(10)),'[]','1 cases 08106abfe41eb4d5, 1 times','complete',2,'node001,504158cf,4026531836,32137,45133','2025-01-15T09:26:14.090Z','2025-01-15T09:26:14.142Z',2,1,NULL,'0.1.0+bc42c25','{"mpi":"Open MPI v4.1.4","sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(9,'d39bb237-4dff-4e7a-904a-69590f40a3b0',NULL,NULL,'acceptance','{"vendor":"zenith"}',replace('{name: acceptance, benchmarks: [{benchmark: flops, precision: [fp32, fp64]},\n  {benchmark: stream, size: 1GiB}, {benchmark: fft, batch: 32}, {benchmark: transfer, size: 64MiB},\n  {benchmark: launch, mode: roundtrip}]}\n','\n',char(10)),'["tags.vendor=zenith","repeats=3"]','6 cases 43f7b779a590a28a, 3 times','complete',2,'node001,504158cf,4026531836,32194,45203','2025-01-15T09:26:14.761Z','2025-01-15T09:26:15.060Z',1,1,NULL,'0.1.0+bc42c25','{"mpi":"Open MPI v4.1.4","sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(10,'d521c7a0-106a-46db-a4e6-93dc5f501ca3',NULL,NULL,'sensors','{}',replace('{devices: cpu, concurrency: node, benchmarks: [{benchmark: transfer, size: 4096, duration: 2.5s}]}\n','\n',char(10)),'[]','1 cases 05ad084fdfb028d2, 1 times','complete',2,'lab,504158cf,4026531836,32245,45284','2025-01-15T09:26:15.357Z','2025-01-15T09:26:18.456Z',1,1,NULL,'0.1.0+bc42c25','{"mpi":null,"sqlite":"3.40.1"}',0);
INSERT INTO run VALUES(11,'6bda16c6-39ac-83b0-8dad-1e7cafc9b26a',NULL,NULL,'figures.csv','{}','','[]','','complete',1,'','2025-01-15T09:26:18.675Z','2025-01-15T09:26:18.675Z',0,1,NULL,'0.1.0+bc42c25','{}',1);
CREATE TABLE host (
    id           INTEGER PRIMARY KEY,
    run          INTEGER NOT NULL REFERENCES run,
    host_id      TEXT NOT NULL,
    name         TEXT NOT NULL,
    slurm_node   TEXT,
    seen         TEXT NOT NULL,    -- when the run last started or resumed on it
    saw_all      INTEGER NOT NULL, -- no GPU was hidden from the run, or left out by the job
    cpu          TEXT,
    cores        INTEGER,
    memory_bytes INTEGER,
    os           TEXT,
    kernel       TEXT,
    backends     TEXT NOT NULL, -- for each, its versions or why it was unavailable
    UNIQUE (run, host_id)
);
INSERT INTO host VALUES(1,1,'node001@f6298bff','node001',NULL,'2025-01-15T09:26:05.068Z',1,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(2,1,'node002@f6298bff','node002',NULL,'2025-01-15T09:26:05.073Z',1,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(3,1,'node003@f6298bff','node003',NULL,'2025-01-15T09:26:05.073Z',1,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(4,2,'node001@f6298bff','node001',NULL,'2025-01-15T09:26:05.897Z',1,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(5,2,'node002@f6298bff','node002',NULL,'2025-01-15T09:26:05.898Z',1,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(6,2,'node003@f6298bff','node003',NULL,'2025-01-15T09:26:05.898Z',1,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(7,3,'node001@f6298bff','node001',NULL,'2025-01-15T09:26:06.668Z',1,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(8,4,'node001@f6298bff','node001',NULL,'2025-01-15T09:26:07.616Z',0,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(9,5,'node001@f6298bff','node001',NULL,'2025-01-15T09:26:08.540Z',0,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(10,6,'node001@f6298bff','node001',NULL,'2025-01-15T09:26:09.393Z',0,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(11,6,'node002@f6298bff','node002',NULL,'2025-01-15T09:26:09.399Z',0,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(12,7,'node001@f6298bff','node001',NULL,'2025-01-15T09:26:11.440Z',0,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(13,7,'node002@f6298bff','node002',NULL,'2025-01-15T09:26:11.440Z',0,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(14,8,'node001@f6298bff','node001',NULL,'2025-01-15T09:26:14.091Z',0,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(15,9,'node001@f6298bff','node001',NULL,'2025-01-15T09:26:14.762Z',1,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"versions":""},"opencl":{"versions":""}}');
INSERT INTO host VALUES(16,10,'lab@f6298bff','lab',NULL,'2025-01-15T09:26:15.357Z',0,'AMD EPYC',2,25273536512,'Debian GNU/Linux 12 (bookworm)','Linux x86_64','{"cuda":{"unavailable":"no NVIDIA driver is installed (there is no libcuda.so.1)"},"opencl":{"versions":"VkFFT 1.2.26, OpenCL 3.0 PoCL 3.1+debian  Linux, None+Asserts, RELOC, SPIR, LLVM 15.0.6, SLEEF, DISTRO, POCL_DEBUG"}}');
INSERT INTO host VALUES(17,11,'6bda16c6-39ac-83b0-8dad-1e7cafc9b26agpuvet run of fft-fp64.yaml','gpuvet run of fft-fp64.yaml',NULL,'2025-01-15T09:26:18.675Z',0,NULL,NULL,NULL,NULL,NULL,'{}');
CREATE TABLE device (
    id              INTEGER PRIMARY KEY,
    host            INTEGER NOT NULL REFERENCES host,
    position        INTEGER NOT NULL,
    device_id       TEXT NOT NULL,
    seen            TEXT NOT NULL,
    planned         INTEGER NOT NULL, -- results that it has once it is done
    name            TEXT NOT NULL,
    kind            TEXT NOT NULL,
    vendor          TEXT,
    driver          TEXT,
    pci_address     TEXT,
    numa_node       INTEGER,
    compute_units   INTEGER,
    clock_mhz       REAL,
    memory_bytes    INTEGER,
    cache_bytes     INTEGER,
    peak_fp32       REAL,
    peak_fp64       REAL,
    peak_memory     REAL,
    link_generation INTEGER,
    link_width      INTEGER, switch TEXT, root_port TEXT, socket INTEGER, service_record TEXT, loaded_generation INTEGER, loaded_width INTEGER,
    UNIQUE (host, device_id)
);
INSERT INTO device VALUES(1,1,0,'GPU-2a228f49-0000-0000-0000-000000000000','2025-01-15T09:26:05.073Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(2,1,1,'GPU-2a228f49-0000-0000-0000-000000000001','2025-01-15T09:26:05.073Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:01:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(3,1,2,'GPU-2a228f49-0000-0000-0000-000000000002','2025-01-15T09:26:05.073Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:02:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,NULL,'0000:81:00.0',1,NULL,4,16);
INSERT INTO device VALUES(4,2,0,'GPU-2e2d206a-0000-0000-0000-000000000000','2025-01-15T09:26:05.073Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(5,2,1,'GPU-2e2d206a-0000-0000-0000-000000000001','2025-01-15T09:26:05.073Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:01:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(6,2,2,'GPU-2e2d206a-0000-0000-0000-000000000002','2025-01-15T09:26:05.073Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:02:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,NULL,'0000:81:00.0',1,NULL,4,16);
INSERT INTO device VALUES(7,3,0,'GPU-3237b18b-0000-0000-0000-000000000000','2025-01-15T09:26:05.074Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'2.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(8,3,1,'GPU-3237b18b-0000-0000-0000-000000000001','2025-01-15T09:26:05.074Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'2.0','0000:01:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(9,3,2,'GPU-3237b18b-0000-0000-0000-000000000002','2025-01-15T09:26:05.074Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'2.0','0000:02:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,NULL,'0000:81:00.0',1,NULL,4,16);
INSERT INTO device VALUES(10,4,0,'GPU-2a228f49-0000-0000-0000-000000000000','2025-01-15T09:26:05.898Z',1,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(11,4,1,'GPU-2a228f49-0000-0000-0000-000000000001','2025-01-15T09:26:05.898Z',1,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:01:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(12,4,2,'GPU-2a228f49-0000-0000-0000-000000000002','2025-01-15T09:26:05.898Z',1,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:02:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,NULL,'0000:81:00.0',1,NULL,4,16);
INSERT INTO device VALUES(13,5,0,'GPU-2e2d206a-0000-0000-0000-000000000000','2025-01-15T09:26:05.898Z',1,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(14,5,1,'GPU-2e2d206a-0000-0000-0000-000000000001','2025-01-15T09:26:05.898Z',1,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:01:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(15,5,2,'GPU-2e2d206a-0000-0000-0000-000000000002','2025-01-15T09:26:05.898Z',1,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:02:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,NULL,'0000:81:00.0',1,NULL,4,16);
INSERT INTO device VALUES(16,6,0,'GPU-3237b18b-0000-0000-0000-000000000000','2025-01-15T09:26:05.898Z',1,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(17,6,1,'GPU-3237b18b-0000-0000-0000-000000000001','2025-01-15T09:26:05.898Z',1,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:01:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(18,7,0,'GPU-2a228f49-0000-0000-0001-000000000000','2025-01-15T09:26:06.668Z',9,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(19,7,1,'GPU-2a228f49-0000-0000-0001-000000000001','2025-01-15T09:26:06.668Z',9,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:01:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(20,7,2,'GPU-2a228f49-0000-0000-0001-000000000002','2025-01-15T09:26:06.668Z',9,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:02:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,NULL,'0000:81:00.0',1,NULL,4,16);
INSERT INTO device VALUES(21,8,0,'GPU-2a228f49-0000-0000-0001-000000000000','2025-01-15T09:26:07.617Z',20,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(22,9,0,'GPU-2a228f49-0000-0000-0001-000000000000','2025-01-15T09:26:08.540Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(23,9,1,'GPU-2a228f49-0000-0000-0001-000000000001','2025-01-15T09:26:08.540Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:01:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(24,10,0,'GPU-2a228f49-0000-0000-0001-000000000000','2025-01-15T09:26:09.399Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(25,11,0,'GPU-2e2d206a-0000-0000-0001-000000000000','2025-01-15T09:26:09.399Z',6,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(26,14,0,'GPU-2a228f49-0000-0000-0001-000000000000','2025-01-15T09:26:14.091Z',2,'NVIDIA H100 80GB HBM3','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(27,15,0,'GPU-2a228f49-0000-0000-0000-000000000000','2025-01-15T09:26:14.762Z',18,'NVIDIA H200','gpu',NULL,'1.0','0000:00:00.0',NULL,100,NULL,68719476736,1048576,20000.0,10000.0,2000.0,4,16,'0000:a0:00.0','0000:80:00.0',0,NULL,4,16);
INSERT INTO device VALUES(28,16,0,'GPU-0','2025-01-15T09:26:15.357Z',1,'pthread-skylake-avx512-AMD EPYC','cpu','AuthenticAMD','3.1+debian',NULL,NULL,2,2596.0,23126052864,33554432,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"serial":"serial-0","power_limit_watts":300,"ecc_mode":"on","lifetime_ecc_corrected":41,"lifetime_ecc_uncorrected":0,"active_nvlinks":3,"remapped_rows":0,"remapping":"ok"}',NULL,NULL);
INSERT INTO device VALUES(29,16,1,'GPU-1','2025-01-15T09:26:15.357Z',1,'pthread-skylake-avx512-AMD EPYC','cpu','AuthenticAMD','3.1+debian',NULL,NULL,2,2596.0,23126052864,33554432,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"serial":"serial-1","power_limit_watts":300,"ecc_mode":"on","lifetime_ecc_corrected":41,"lifetime_ecc_uncorrected":0,"active_nvlinks":3,"remapped_rows":1,"remapping":"pending"}',NULL,NULL);
INSERT INTO device VALUES(30,17,0,'import-6bda16c6/0','2025-01-15T09:26:18.675Z',8,'NVIDIA H200','gpu',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE problem (
    run       INTEGER NOT NULL REFERENCES run,
    host_id   TEXT,
    host      TEXT,
    device_id TEXT,
    status    INTEGER NOT NULL, -- the exit status that it gives the run
    message   TEXT NOT NULL
);
INSERT INTO problem VALUES(7,'node001@f6298bff','node001',NULL,3,'no rank sees device 7, which the job lists: check `gpuvet devices`, CUDA_VISIBLE_DEVICES and Slurm''s --gpus-per-node');
INSERT INTO problem VALUES(7,'node002@f6298bff','node002',NULL,3,'no rank sees device 7, which the job lists: check `gpuvet devices`, CUDA_VISIBLE_DEVICES and Slurm''s --gpus-per-node');
CREATE TABLE submitted_job (
    submission_id TEXT NOT NULL,
    number        INTEGER NOT NULL,
    job           TEXT NOT NULL,
    tags          TEXT NOT NULL,
    label         TEXT NOT NULL,
    node          TEXT, -- in a sweep
    slurm_job_id  TEXT,
    state         TEXT NOT NULL,
    detail        TEXT,
    submitted     TEXT NOT NULL,
    revision      INTEGER NOT NULL,
    merged_stamp  TEXT, -- of its file, when that was last merged
    PRIMARY KEY (submission_id, number)
);
INSERT INTO submitted_job VALUES('ac144978-87e6-4ae0-b344-0129358ec2f8',1,'sensors','{}','nodes=1',NULL,'101','pending',NULL,'2025-01-15T09:26:18.542Z',2,NULL);
CREATE TABLE setup (
    id           INTEGER PRIMARY KEY,
    benchmark    TEXT NOT NULL,
    params       TEXT NOT NULL,
    workload_key TEXT NOT NULL,
    conditions   TEXT NOT NULL,
    backend      TEXT NOT NULL,
    measure      TEXT NOT NULL,
    unit         TEXT NOT NULL, changed_conditions TEXT NOT NULL DEFAULT '{}',
    UNIQUE (benchmark, params, workload_key, conditions, backend, measure, unit)
);
INSERT INTO setup VALUES(1,'flops','{"intensity":"max","precision":"fp32"}','flops/1 intensity=max precision=fp32','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{}');
INSERT INTO setup VALUES(2,'flops','{"intensity":"max","precision":"fp64"}','flops/1 intensity=max precision=fp64','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{}');
INSERT INTO setup VALUES(3,'stream','{"kernel":"triad","precision":"fp64","size":1073741824}','stream/1 kernel=triad precision=fp64 size=1GiB','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{}');
INSERT INTO setup VALUES(4,'fft','{"batch":32,"library":"cufft","placement":"out","precision":"fp64","shape":"1024x1024","transform":"c2c"}','fft/1 batch=32 placement=out precision=fp64 shape=1024x1024 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{}');
INSERT INTO setup VALUES(5,'transfer','{"direction":"h2d","memory":"pinned","size":67108864}','transfer/1 direction=h2d memory=pinned size=64MiB','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{}');
INSERT INTO setup VALUES(6,'launch','{"mode":"roundtrip"}','launch/1 mode=roundtrip','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','launches/s','{}');
INSERT INTO setup VALUES(7,'stream','{"kernel":"triad","precision":"fp64","size":1073741824}','stream/1 kernel=triad precision=fp64 size=1GiB','{"cache":"warm","concurrency":"node","duration":10.0,"host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"concurrency":"node","duration":10.0}');
INSERT INTO setup VALUES(8,'transfer','{"direction":"h2d","memory":"pinned","size":67108864}','transfer/1 direction=h2d memory=pinned size=64MiB','{"cache":"warm","concurrency":"pairs","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"concurrency":"pairs"}');
INSERT INTO setup VALUES(9,'transfer','{"direction":"h2d","memory":"pinned","size":67108864}','transfer/1 direction=h2d memory=pinned size=64MiB','{"cache":"warm","concurrency":"node","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"concurrency":"node"}');
INSERT INTO setup VALUES(10,'transfer','{"direction":"h2d","memory":"pinned","size":67108864}','transfer/1 direction=h2d memory=pinned size=64MiB','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"far","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"numa":"far"}');
INSERT INTO setup VALUES(11,'transfer','{"direction":"h2d","memory":"pinned","size":67108864}','transfer/1 direction=h2d memory=pinned size=64MiB','{"cache":"warm","concurrency":4,"duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"concurrency":4}');
INSERT INTO setup VALUES(12,'peer','{"direction":"send","size":268435456}','peer/1 direction=send size=256MiB','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{}');
INSERT INTO setup VALUES(13,'exchange','{"path":"device","pattern":"pairs","size":16777216}','exchange/1 path=device pattern=pairs size=16MiB','{"cache":"warm","concurrency":"pairs","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"concurrency":"pairs"}');
INSERT INTO setup VALUES(14,'transfer','{"direction":"h2d","memory":"pinned","size":4096}','transfer/1 direction=h2d memory=pinned size=4KiB','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{}');
INSERT INTO setup VALUES(15,'transfer','{"direction":"h2d","memory":"pinned","size":1048576}','transfer/1 direction=h2d memory=pinned size=1MiB','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{}');
INSERT INTO setup VALUES(16,'transfer','{"direction":"h2d","memory":"pageable","size":67108864}','transfer/1 direction=h2d memory=pageable size=64MiB','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{}');
INSERT INTO setup VALUES(17,'launch','{"mode":"enqueue"}','launch/1 mode=enqueue','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":1,"host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','launches/s','{"host_cores":1}');
INSERT INTO setup VALUES(18,'launch','{"mode":"enqueue"}','launch/1 mode=enqueue','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":1,"host_share":0.25,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','launches/s','{"host_cores":1,"host_share":0.25}');
INSERT INTO setup VALUES(19,'launch','{"mode":"enqueue"}','launch/1 mode=enqueue','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":999,"host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','launches/s','{"host_cores":999}');
INSERT INTO setup VALUES(20,'fft','{"batch":1,"library":"cufft","placement":"out","precision":"fp32","shape":"1009x1009","transform":"c2c"}','fft/1 batch=1 placement=out precision=fp32 shape=1009x1009 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{}');
INSERT INTO setup VALUES(21,'fft','{"batch":1,"library":"cufft","placement":"out","precision":"fp32","shape":"1024x1024","transform":"c2c"}','fft/1 batch=1 placement=out precision=fp32 shape=1024x1024 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{}');
INSERT INTO setup VALUES(22,'fft','{"batch":1,"library":"cufft","placement":"out","precision":"fp64","shape":"1009x1009","transform":"c2c"}','fft/1 batch=1 placement=out precision=fp64 shape=1009x1009 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{}');
INSERT INTO setup VALUES(23,'fft','{"batch":1,"library":"cufft","placement":"out","precision":"fp64","shape":"1024x1024","transform":"c2c"}','fft/1 batch=1 placement=out precision=fp64 shape=1024x1024 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{}');
INSERT INTO setup VALUES(24,'fft_step','{"batch":1,"data":"resident","launch":"direct","library":"cufft","precision":"fp64","shape":"1024x1024"}','fft_step/1 batch=1 data=resident launch=direct precision=fp64 shape=1024x1024','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','steps/s','{}');
INSERT INTO setup VALUES(25,'fft_step','{"batch":1,"data":"resident","launch":"graph","library":"cufft","precision":"fp64","shape":"1024x1024"}','fft_step/1 batch=1 data=resident launch=graph precision=fp64 shape=1024x1024','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','steps/s','{}');
INSERT INTO setup VALUES(26,'fft_step','{"batch":1,"data":"roundtrip","launch":"direct","library":"cufft","precision":"fp64","shape":"1024x1024"}','fft_step/1 batch=1 data=roundtrip launch=direct precision=fp64 shape=1024x1024','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','steps/s','{}');
INSERT INTO setup VALUES(27,'fft_step','{"batch":1,"data":"roundtrip","launch":"graph","library":"cufft","precision":"fp64","shape":"1024x1024"}','fft_step/1 batch=1 data=roundtrip launch=graph precision=fp64 shape=1024x1024','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','steps/s','{}');
INSERT INTO setup VALUES(28,'gemm','{"precision":"fp32","shape":"4096x4096x4096"}','gemm/1 precision=fp32 shape=4096x4096x4096','{"cache":"warm","concurrency":"alone","duration":10.0,"host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{"duration":10.0}');
INSERT INTO setup VALUES(29,'fft','{"batch":1,"library":"vkfft","placement":"out","precision":"fp64","shape":"1024x1024","transform":"c2c"}','fft/1 batch=1 placement=out precision=fp64 shape=1024x1024 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','opencl','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{}');
INSERT INTO setup VALUES(30,'flops','{"intensity":"max","precision":"fp32"}','flops/1 intensity=max precision=fp32','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','opencl','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GFLOP/s','{}');
INSERT INTO setup VALUES(31,'mandelbrot','{"iterations":256,"precision":"fp32","shape":"1024x1024"}','mandelbrot/1 iterations=256 precision=fp32 shape=1024x1024','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','opencl','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','Mpixel/s','{}');
INSERT INTO setup VALUES(32,'pipeline','{"host_work":0,"intensity":1.0,"size":16777216,"streams":3}','pipeline/1 host_work=0 intensity=1 size=16MiB streams=3','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{}');
INSERT INTO setup VALUES(33,'pipeline','{"host_work":0,"intensity":1.0,"size":16777216,"streams":3}','pipeline/1 host_work=0 intensity=1 size=16MiB streams=3','{"cache":"warm","concurrency":"cluster","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"concurrency":"cluster"}');
INSERT INTO setup VALUES(34,'exchange','{"path":"device","pattern":"ring","size":16777216}','exchange/1 path=device pattern=ring size=16MiB','{"cache":"warm","concurrency":"cluster","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"concurrency":"cluster"}');
INSERT INTO setup VALUES(35,'exchange','{"path":"host","pattern":"ring","size":16777216}','exchange/1 path=host pattern=ring size=16MiB','{"cache":"warm","concurrency":"cluster","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"concurrency":"cluster"}');
INSERT INTO setup VALUES(36,'transfer','{"direction":"h2d","memory":"pinned","size":67108864}','transfer/1 direction=h2d memory=pinned size=64MiB','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"busy","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"network":"busy"}');
INSERT INTO setup VALUES(37,'transfer','{"direction":"h2d","memory":"pinned","size":4096}','transfer/1 direction=h2d memory=pinned size=4KiB','{"cache":"warm","concurrency":"node","duration":2.5,"host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','opencl','{"max_time":2.0,"target_ci":0.005,"min_samples":10,"timeout":60.0}','GB/s','{"concurrency":"node","duration":2.5}');
INSERT INTO setup VALUES(38,'fft','{"batch":1,"library":"cufft","placement":"out","precision":"fp64","shape":"64x64","transform":"c2c"}','fft/1 batch=1 placement=out precision=fp64 shape=64x64 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{}','GFLOP/s','{}');
INSERT INTO setup VALUES(39,'fft','{"batch":1,"library":"cufft","placement":"out","precision":"fp64","shape":"256x256","transform":"c2c"}','fft/1 batch=1 placement=out precision=fp64 shape=256x256 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{}','GFLOP/s','{}');
INSERT INTO setup VALUES(40,'fft','{"batch":1,"library":"cufft","placement":"out","precision":"fp64","shape":"512x512","transform":"c2c"}','fft/1 batch=1 placement=out precision=fp64 shape=512x512 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{}','GFLOP/s','{}');
INSERT INTO setup VALUES(41,'fft','{"batch":1,"library":"cufft","placement":"out","precision":"fp64","shape":"1024x1024","transform":"c2c"}','fft/1 batch=1 placement=out precision=fp64 shape=1024x1024 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{}','GFLOP/s','{}');
INSERT INTO setup VALUES(42,'fft','{"batch":64,"library":"cufft","placement":"out","precision":"fp64","shape":"64x64","transform":"c2c"}','fft/1 batch=64 placement=out precision=fp64 shape=64x64 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{}','GFLOP/s','{}');
INSERT INTO setup VALUES(43,'fft','{"batch":64,"library":"cufft","placement":"out","precision":"fp64","shape":"256x256","transform":"c2c"}','fft/1 batch=64 placement=out precision=fp64 shape=256x256 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{}','GFLOP/s','{}');
INSERT INTO setup VALUES(44,'fft','{"batch":64,"library":"cufft","placement":"out","precision":"fp64","shape":"512x512","transform":"c2c"}','fft/1 batch=64 placement=out precision=fp64 shape=512x512 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{}','GFLOP/s','{}');
INSERT INTO setup VALUES(45,'fft','{"batch":64,"library":"cufft","placement":"out","precision":"fp64","shape":"1024x1024","transform":"c2c"}','fft/1 batch=64 placement=out precision=fp64 shape=1024x1024 transform=c2c','{"cache":"warm","concurrency":"alone","duration":"none","host_cores":"all","host_share":1.0,"network":"idle","numa":"near","sm_share":1.0,"spread":"packed"}','cuda','{}','GFLOP/s','{}');
CREATE TABLE result (
    id          INTEGER PRIMARY KEY,
    uuid        TEXT NOT NULL UNIQUE,
    device      INTEGER NOT NULL REFERENCES device,
    peer_device INTEGER REFERENCES device,
    setup       INTEGER NOT NULL REFERENCES setup,
    case_digest INTEGER NOT NULL, -- of the case as the job asks for it
    case_number INTEGER NOT NULL,
    repeat      INTEGER NOT NULL,
    slot        INTEGER NOT NULL,
    rank        INTEGER NOT NULL,
    group_uuid  TEXT NOT NULL,
    group_size  INTEGER NOT NULL,
    overlap     REAL, -- the share of its sampling during which its whole group was under load
    attempt     INTEGER NOT NULL DEFAULT 1,
    superseded  INTEGER NOT NULL DEFAULT 0,
    measured_at TEXT NOT NULL,
    status      TEXT NOT NULL
                CHECK (status IN ('ok', 'skipped', 'wrong', 'error', 'crashed', 'timeout')),
    reason      TEXT,
    seconds     REAL,
    rate        REAL,
    rate_low    REAL,
    rate_high   REAL,
    statistic   TEXT NOT NULL DEFAULT 'median',
    samples     INTEGER NOT NULL,
    stopped     TEXT,
    flops       REAL,
    bytes       REAL,
    peak_rate   REAL,
    flags       TEXT NOT NULL,
    origin      TEXT NOT NULL DEFAULT 'measured', party INTEGER NOT NULL DEFAULT 0, facts TEXT, link_bytes REAL,
    CHECK ((status = 'ok') = (rate IS NOT NULL) AND (status = 'ok') = (reason IS NULL))
);
INSERT INTO result VALUES(1,'0c2b4ed8-1c9e-45ee-978e-0b7b96124dbc',1,NULL,1,598758760673428999,1,1,0,0,'8e089525-b12d-4c6e-b6ac-4ed09bf03b5e',1,1.0,1,0,'2025-01-15T09:26:02.693Z','ok',NULL,0.025154754831021801375,8003.5203424728424579,7981.9298153037807424,8008.6561520045715951,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(2,'bb0481da-3267-4af7-84fb-4743b1a53f54',1,NULL,2,937183807089254171,2,1,0,0,'31c0fa42-9208-4689-a7b3-cf4ec84dbb8f',1,1.0,1,0,'2025-01-15T09:26:02.705Z','ok',NULL,0.025176520011505099799,7996.6012740441610733,7987.0409326302533371,8001.6428718581419157,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(3,'8add951a-07be-416e-8b3f-732c2f361738',7,NULL,1,598758760673428999,1,1,0,2,'c7168d6c-1d14-4675-a55e-77ea34b6f4a8',1,1.0,1,0,'2025-01-15T09:26:02.716Z','ok',NULL,0.025169019704271350379,7998.9842419581218564,7983.0507474768437532,8005.387890548156065,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(4,'fab9de08-764a-4789-9dc1-9429443efd78',4,NULL,1,598758760673428999,1,1,0,1,'ef9a10fa-cba5-420c-b4f9-80eb746cdae5',1,1.0,1,0,'2025-01-15T09:26:02.721Z','ok',NULL,0.025184322605151951424,7994.1237712232396006,7981.0364885850603967,8000.2183895769867372,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(5,'a4fd7243-0d22-4740-919d-5aa38d8db422',7,NULL,2,937183807089254171,2,1,0,2,'6495fcab-ddd5-4393-b303-912022014fe7',1,1.0,1,0,'2025-01-15T09:26:02.729Z','ok',NULL,0.025168909468579803156,7999.0192761959260678,7992.6508074774556007,8006.8820303723687173,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(6,'f56a38b5-826a-45e3-b376-13ef5a36be3e',4,NULL,2,937183807089254171,2,1,0,1,'6e7307b9-d8fe-4f37-b815-c5c820d90988',1,1.0,1,0,'2025-01-15T09:26:02.738Z','ok',NULL,0.0251731478753980005,7997.6724800778192731,7986.2596124807469096,8001.5783007291156536,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(7,'0505d7af-ead7-4b7d-8c11-76cf67a0791d',7,NULL,3,929680590221716626,3,1,0,2,'fa33016f-02c4-4b2f-965e-518d55981b0b',1,1.0,1,0,'2025-01-15T09:26:02.748Z','ok',NULL,0.0020240996453305399975,1591.4362118639503478,1590.3799086975755017,1593.1746359292562829,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(8,'601f3f13-2e29-452c-943f-0aaaa59c424f',4,NULL,3,929680590221716626,3,1,0,1,'ed58279c-38a8-4cdd-b3b7-f7611fcd8b8c',1,1.0,1,0,'2025-01-15T09:26:02.764Z','ok',NULL,0.002021711388308664991,1593.3161828280699409,1589.9174902926451977,1594.3034635978319784,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(9,'48619d66-274c-40c1-a268-c3beb517a9ff',7,NULL,4,849704106080797152,4,1,0,2,'73e53c87-e83b-4c06-a2c0-b99eb7d76db1',1,NULL,1,1,'2025-01-15T09:26:02.777Z','wrong','a planted wrong answer',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured',0,NULL,NULL);
INSERT INTO result VALUES(10,'a5c7206c-4f25-4f47-8a00-71e8573f2b01',4,NULL,4,849704106080797152,4,1,0,1,'d0c551b7-a045-4d3f-87b1-fbd37725c461',1,1.0,1,0,'2025-01-15T09:26:02.785Z','ok',NULL,0.00068124215339841753813,4925.4779424044290861,4920.9129111111515157,4928.7600980329616504,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(11,'04f59992-63e5-4025-899f-623f053e18d7',1,NULL,3,929680590221716626,3,1,0,0,'ab5a4545-9daa-4219-9f71-1effc11106b9',1,1.0,1,0,'2025-01-15T09:26:02.792Z','ok',NULL,0.0020220905992883548771,1593.0173816809508479,1591.3727408365089104,1594.6284555682625523,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(12,'0b66a686-5aba-4acd-bb25-de66de5f8c3a',7,NULL,5,581081724329309397,5,1,0,2,'11a55c85-b1f6-44e8-9b2b-b7e91a031c86',1,1.0,1,0,'2025-01-15T09:26:02.805Z','ok',NULL,0.0028075015628903298402,23.903411092284937212,23.884642906993882149,23.935608624073726248,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(13,'8155889d-614b-429f-bdba-639a2d5a7909',4,NULL,5,581081724329309397,5,1,0,1,'0b95ceb1-bca2-4d17-a899-902ece677f4d',1,1.0,1,0,'2025-01-15T09:26:02.813Z','ok',NULL,0.002805079744191605294,23.924048554755110273,23.91168537820325568,23.946418505456353643,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(14,'a27b8c01-4a06-4ef7-9973-f4f342ad63c5',7,NULL,6,1001175864490842657,6,1,0,2,'bfda3da9-a064-45ae-bc80-bd7763265ae1',1,1.0,1,0,'2025-01-15T09:26:02.828Z','ok',NULL,2.0009587300479852545e-05,49976.043232836636887,49945.461814329180924,50068.061949552618897,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(15,'35eef2ef-dd0d-401d-b32a-5b6320cd1b16',1,NULL,4,849704106080797152,4,1,0,0,'ac0b381d-45d2-4aff-bf57-ac5500b9d574',1,1.0,1,0,'2025-01-15T09:26:02.838Z','ok',NULL,0.00068119181687997896069,4925.8419095060926337,4922.408357974847604,4931.8378320109632112,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(16,'68c29d43-c32f-47d6-810c-5f1c876396f5',4,NULL,6,1001175864490842657,6,1,0,1,'c4ea6c78-7c3a-4f30-a763-5ae9ebb42271',1,1.0,1,0,'2025-01-15T09:26:02.850Z','ok',NULL,2.0009713848584746948e-05,49975.727167669028857,49932.944604368974979,50016.121305219981875,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(17,'0701b6ee-8c4f-42cf-bd0d-44563d89044f',8,NULL,1,598758760673428999,1,1,0,2,'0959cf9b-0fe1-4d22-a341-85a979c29a66',1,1.0,1,0,'2025-01-15T09:26:02.858Z','ok',NULL,0.025171670164224849153,7998.1419860703063021,7991.3213391692906953,8008.004818907212211,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(18,'3e1e2d69-321f-4f0e-ac68-67aea770a598',5,NULL,1,598758760673428999,1,1,0,1,'4ebd4367-72d3-4f63-8fa8-bca8926fecb4',1,1.0,1,0,'2025-01-15T09:26:02.877Z','ok',NULL,0.025171485390219350275,7998.2006972948684049,7988.9507110061422283,8007.0858390606963438,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(19,'f272ebcd-56ff-4cbb-ace4-e59e6f5cc12a',8,NULL,2,937183807089254171,2,1,0,2,'fb31f74a-b133-4c81-9e04-d5edc3ea1905',1,1.0,1,0,'2025-01-15T09:26:02.884Z','ok',NULL,0.025178566400542199549,7995.9513499412187228,7988.5910410615369983,8002.7826029371972255,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(20,'8154e47f-9f85-4c5e-94f6-50fdfb8ab763',1,NULL,5,581081724329309397,5,1,0,0,'8fa8558b-3878-4193-86bb-35b783460232',1,1.0,1,0,'2025-01-15T09:26:02.898Z','ok',NULL,0.0028066441307657750102,23.910713604324953962,23.89243105989564242,23.930762896091742676,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(21,'1055da5c-e5a1-431c-8e79-01bca0a3dda4',5,NULL,2,937183807089254171,2,1,0,1,'b9da0554-e3e5-4c45-b2c8-7c2852d39143',1,1.0,1,0,'2025-01-15T09:26:02.903Z','ok',NULL,0.025171435279937801055,7998.2166197913165889,7992.3412526356451051,8008.6342091866044934,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(22,'4a4b4dd3-4a9e-465b-ab77-52856b324d54',8,NULL,3,929680590221716626,3,1,0,2,'9dc8440d-6b15-4610-92ec-ea63c907be4b',1,1.0,1,0,'2025-01-15T09:26:02.911Z','ok',NULL,0.0020237563558164399328,1591.7061669711063131,1590.8531691182026861,1594.0317050015055428,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(23,'8ed760f5-6d4c-4775-83dd-3f19939fb26f',5,NULL,3,929680590221716626,3,1,0,1,'1f4a9c17-14cf-42a6-a263-5e0316642fbf',1,1.0,1,0,'2025-01-15T09:26:02.919Z','ok',NULL,0.002889325726747459834,1114.8710033555692007,1112.8474444871981176,1115.6729448961191337,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(24,'cc95b7dd-547d-427b-b4e7-518436eb8509',8,NULL,4,849704106080797152,4,1,0,2,'1230d27f-274c-428e-a51d-f8c20c3383af',1,1.0,1,0,'2025-01-15T09:26:02.924Z','ok',NULL,0.00068118154741946945057,4925.9161712637060189,4920.5553343312240029,4930.0698844193084368,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(25,'0b933109-c575-4018-98f8-6d0723d54118',5,NULL,4,849704106080797152,4,1,0,1,'98830bbe-4d67-475f-b587-6f5d576f16be',1,1.0,1,0,'2025-01-15T09:26:02.936Z','ok',NULL,0.00068132421131516856735,4924.8847234166923956,4919.901613157394422,4927.9245282416741249,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(26,'7fbb2958-7b0e-4856-b229-bbf2c791e460',8,NULL,5,581081724329309397,5,1,0,2,'d7b138be-1737-4b52-bbb0-6b767c0dff9e',1,1.0,1,0,'2025-01-15T09:26:02.944Z','ok',NULL,0.0028033552949799900831,23.938765136253987719,23.873731956790035014,23.946092996194906278,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(27,'e7fb9a89-be98-4a68-93ad-e6446ac4b6d1',5,NULL,5,581081724329309397,5,1,0,1,'c1a6e349-a455-43ce-b08b-a6d7ff4b610e',1,1.0,1,0,'2025-01-15T09:26:02.952Z','ok',NULL,0.0028069994559094197175,23.907686857124055279,23.889335945477533583,23.936417758298119905,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(28,'9cd50aa0-129b-4440-b5fc-2dc1ad706430',8,NULL,6,1001175864490842657,6,1,0,2,'0c4cf880-3c93-4c2c-aebe-368c0c8e0c45',1,1.0,1,0,'2025-01-15T09:26:02.959Z','ok',NULL,5.0052787775065652495e-06,199789.07158856815657,199653.47097548318561,200160.4797265313391,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(29,'2dcfb440-f8da-4fc9-bd2e-577dadd57fc3',1,NULL,6,1001175864490842657,6,1,0,0,'e4861894-f839-40f3-ba95-575e0a8b6cbb',1,1.0,1,0,'2025-01-15T09:26:02.966Z','ok',NULL,2.0007133387028751194e-05,49982.172890811591061,49915.814608682288963,50002.058953082771041,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(30,'6e5df427-e6de-4b75-bdd7-94e2daf1130b',5,NULL,6,1001175864490842657,6,1,0,1,'fab5b11f-76c9-4857-a136-f9f57619fde3',1,1.0,1,0,'2025-01-15T09:26:02.977Z','ok',NULL,4.9977269886612300086e-06,200090.96180499362526,199891.57641835938556,200248.61260398363811,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(31,'d18cebf1-2027-476b-af1d-49b82b1c5076',9,NULL,1,598758760673428999,1,1,0,2,'e188d23c-93f4-49d8-81ff-b4f2ce931ffd',1,1.0,1,0,'2025-01-15T09:26:02.995Z','ok',NULL,0.025177101049249899639,7996.4167282872358555,7986.5802451522749831,8007.607402738064593,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(32,'0af4ee49-22d4-4a0c-8171-ee74715e81df',2,NULL,1,598758760673428999,1,1,0,0,'96fb77f3-ad61-4464-b932-5445e6c6e5f1',1,1.0,1,0,'2025-01-15T09:26:03.011Z','ok',NULL,0.025166601478423950011,7999.7528539005579657,7983.4732637458264434,8010.3541226633178671,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(33,'d76bf5a6-283a-4a63-98d9-1b14a5997e06',6,NULL,1,598758760673428999,1,1,0,1,'1839bc23-f799-4b0b-8ddb-2342d8a80d86',1,1.0,1,0,'2025-01-15T09:26:03.020Z','ok',NULL,0.025173656422490999634,7997.5109146293107188,7994.3876642889181312,8001.5589361301836107,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(34,'d29a3ecc-e3a5-4541-8b06-3d9ee750c8cd',9,NULL,2,937183807089254171,2,1,0,2,'b29539bb-2fd3-4d2f-a2d4-025d245fb6e0',1,1.0,1,0,'2025-01-15T09:26:03.030Z','ok',NULL,0.02516711846277779746,7999.5885225303927654,7986.6787230791906038,8014.279152477270145,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(35,'89cbc35b-2849-4d3e-a77b-0fc576b32a04',6,NULL,2,937183807089254171,2,1,0,1,'0c7f04bf-0969-4ed3-ad34-29c18a9b6a09',1,1.0,1,0,'2025-01-15T09:26:03.037Z','ok',NULL,0.025158649423226701891,8002.2813869385772704,7985.9458011628103122,8009.6343715395296389,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(36,'1ac358b1-4e19-497e-a331-9f601b121fa9',9,NULL,3,929680590221716626,3,1,0,2,'eb774d31-d121-4baf-ac07-c5bc542ee745',1,1.0,1,0,'2025-01-15T09:26:03.043Z','ok',NULL,0.0020219132477068148777,1593.1571127759334558,1589.4244447729731745,1594.6844034927353277,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(37,'5273485d-03dd-45a6-b689-98576278380b',2,NULL,2,937183807089254171,2,1,0,0,'b8fc61ad-7459-4bc9-8625-fb2a25741620',1,1.0,1,0,'2025-01-15T09:26:03.052Z','ok',NULL,0.025188091373414600582,7992.9276504251201914,7987.8132389644788419,8004.9485380014748442,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(38,'5d513041-5c5b-462f-be72-946e21adfb43',6,NULL,3,929680590221716626,3,1,0,1,'8a7e5db4-f4ac-434b-8f4b-c4ae8f585cdb',1,1.0,1,0,'2025-01-15T09:26:03.056Z','ok',NULL,0.002023958080984135377,1591.5475237677362656,1591.1832956576072319,1593.2456812521702432,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(39,'78b0a5b4-a192-446b-bd3d-db8eb08d7805',9,NULL,4,849704106080797152,4,1,0,2,'359a814e-e3ef-4afa-b134-c1efec515c9d',1,1.0,1,0,'2025-01-15T09:26:03.062Z','ok',NULL,0.00068117928605639804263,4925.9325242050690575,4919.1242802599808785,4931.6350119355438436,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(40,'71c5ec12-1048-44d7-99fd-14b620a4979c',6,NULL,4,849704106080797152,4,1,0,1,'81b81fab-11a2-4c29-ad9b-7fa796c38377',1,1.0,1,0,'2025-01-15T09:26:03.069Z','ok',NULL,0.00068107907362819654611,4926.6573147301660354,4920.6028338326141236,4929.5412229696275972,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(41,'3f74868c-fb01-4ddb-a035-cd56a69846a2',2,NULL,3,929680590221716626,3,1,0,0,'e38e647c-1d72-4a52-9d5a-468ffc06a295',1,1.0,1,0,'2025-01-15T09:26:03.072Z','ok',NULL,0.0020241975820769748765,1591.3592134097832513,1588.5561056835274485,1593.413010103573697,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(42,'dae88e90-dea2-423c-99c3-1710ebf3461f',9,NULL,5,581081724329309397,5,1,0,2,'bdca9356-b739-4b2b-8ffd-23a33e64cfbf',1,1.0,1,0,'2025-01-15T09:26:03.077Z','ok',NULL,0.002805938608868570154,23.916725685976466309,23.897667396866378198,23.936009132698821133,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"8-15"}',67108864.0);
INSERT INTO result VALUES(43,'92afde23-d796-4132-a6ce-408a2204a802',6,NULL,5,581081724329309397,5,1,0,1,'f725bda6-5132-4712-9665-589398465c1b',1,1.0,1,0,'2025-01-15T09:26:03.079Z','ok',NULL,0.0028042765515643650053,23.930900810251163335,23.909430749793475711,23.93872283840849846,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"8-15"}',67108864.0);
INSERT INTO result VALUES(44,'8720bdba-d3fd-48cd-a3c6-9ec36ec1a978',9,NULL,6,1001175864490842657,6,1,0,2,'0e13c54b-724b-416c-8c94-99eaf61edfce',1,1.0,1,0,'2025-01-15T09:26:03.083Z','ok',NULL,9.9989367304533889263e-06,100010.63382612845453,99902.742144662886854,100116.79912620210961,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(45,'42c3d46e-0dae-46dd-ad85-7ea331b28d0f',2,NULL,4,849704106080797152,4,1,0,0,'b73ee624-e393-4038-af29-f7ba1747296f',1,1.0,1,0,'2025-01-15T09:26:03.086Z','ok',NULL,0.0006810083977451845353,4927.1686092416130124,4922.9672241419229978,4930.0434038994144429,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(46,'ccd66d30-4397-40fa-b4b5-0d03d8f6a6e9',6,NULL,6,1001175864490842657,6,1,0,1,'c39042bf-c777-4872-a067-7ecb9a15d4fd',1,1.0,1,0,'2025-01-15T09:26:03.094Z','ok',NULL,9.9996116828302656839e-06,100003.88332249342056,99952.605475339674741,100065.24529397719015,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(47,'5f1510bc-a681-46dc-8d3d-08d251fba162',2,NULL,5,581081724329309397,5,1,0,0,'a63e2da9-246b-4b7d-8b56-178e8bfd9c29',1,1.0,1,0,'2025-01-15T09:26:03.105Z','ok',NULL,0.0028049195387682447633,23.925414997633144055,23.90334812202269532,23.94689749654710198,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(48,'2f316599-bf1d-4913-b749-ececb49facd8',2,NULL,6,1001175864490842657,6,1,0,0,'20e36739-1e7e-4a28-9d0a-d41aa6d1957a',1,1.0,1,0,'2025-01-15T09:26:03.118Z','ok',NULL,4.9978287006049045117e-06,200086.88970851813792,199706.01234539379948,200361.62255022954194,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(49,'659fd170-615a-49a4-a714-23a35e5e17cd',3,NULL,1,598758760673428999,1,1,0,0,'9ec02d53-bb91-4fce-a4a3-064d16fb8721',1,1.0,1,0,'2025-01-15T09:26:03.137Z','ok',NULL,0.025183721400548850222,7994.3146129154811206,7990.0474065733824318,8006.3934171568034801,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(50,'b7218009-b613-477f-bb61-f916c63c4106',3,NULL,2,937183807089254171,2,1,0,0,'4b7331dd-04f8-4d8f-a204-e1a5ed6c6f39',1,1.0,1,0,'2025-01-15T09:26:03.147Z','ok',NULL,0.025179664079257001174,7995.6027755689074183,7986.9472361647021897,8004.697500064939959,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(51,'25dac261-a0d6-4702-946d-cfc336dce33c',3,NULL,3,929680590221716626,3,1,0,0,'257ba680-507e-4798-b10d-121ae5092c29',1,1.0,1,0,'2025-01-15T09:26:03.159Z','ok',NULL,0.0020232073374763701566,1592.1380929835729602,1590.9248384833758791,1594.1966565556226669,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(52,'ef0496db-11a6-4087-817c-1f3eb01c5f07',3,NULL,4,849704106080797152,4,1,0,0,'b326949c-6abb-45a8-9db6-934e3a111ac9',1,1.0,1,0,'2025-01-15T09:26:03.165Z','ok',NULL,0.0006810308972269704577,4927.0058284620163249,4921.2245933812337169,4930.8087119148203783,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(53,'776fba9c-a90f-4ecb-a262-841ceeba93d2',3,NULL,5,581081724329309397,5,1,0,0,'5923ae69-ad43-49b6-bcbe-39f5dd7c5c54',1,1.0,1,0,'2025-01-15T09:26:03.174Z','ok',NULL,0.0028045571600148200275,23.928506416908039255,23.870453400199860283,23.953262824249048179,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"8-15"}',67108864.0);
INSERT INTO result VALUES(54,'374b6a44-7bd4-4aab-b4ce-fb7ca36e8d48',3,NULL,6,1001175864490842657,6,1,0,0,'42277fc0-d9a9-48e6-b4c9-3764d65bfa94',1,1.0,1,0,'2025-01-15T09:26:03.190Z','ok',NULL,9.9995455415135142155e-06,100004.54479140676267,99903.55284115977702,100128.07700534618925,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(55,'57f6a5e1-4ce1-45c7-a8d1-fcedae44b750',7,NULL,4,849704106080797152,4,1,0,2,'ed5edd91-6d14-4e0e-bbad-2b53a5648694',1,NULL,2,0,'2025-01-15T09:26:05.101Z','wrong','a planted wrong answer',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured',0,NULL,NULL);
INSERT INTO result VALUES(56,'c04b3fc5-5dcd-44cc-aa8f-93abcdc652dd',13,NULL,7,880185956858982199,1,1,0,1,'4675e151-eb62-4a0a-911e-46de34b0c375',3,1.0,1,0,'2025-01-15T09:26:05.943Z','ok',NULL,0.0020218629067878749611,1593.1967796558210466,1590.7001319081300607,1594.1100275044075259,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',1787924937274480364,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(57,'167643f9-a32f-40b3-b7c7-5350111fd217',14,NULL,7,880185956858982199,1,1,0,1,'4675e151-eb62-4a0a-911e-46de34b0c375',3,1.0,1,0,'2025-01-15T09:26:05.944Z','ok',NULL,0.0020223495272309400042,1592.8134225197934483,1591.5064352618608154,1594.408514389442871,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',1787924937274480364,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(58,'2a01fbc6-32be-458a-b620-c53b7be6d633',15,NULL,7,880185956858982199,1,1,0,1,'4675e151-eb62-4a0a-911e-46de34b0c375',3,1.0,1,0,'2025-01-15T09:26:05.944Z','ok',NULL,0.0020224781671189448473,1592.7121114927492726,1591.3311367304877421,1594.5003622247168095,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',1787924937274480364,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(59,'9bb8d98c-f2e2-4d0f-b7ad-fa8c55401d69',16,NULL,7,880185956858982199,1,1,0,2,'dbd565e3-2da3-41ac-b715-8957773ec5f7',2,1.0,1,0,'2025-01-15T09:26:05.977Z','ok',NULL,0.0020215693858519250339,1593.4281032073101869,1590.7764696211856972,1594.7930195220662881,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',1612509244042267665,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(60,'78779c89-07d3-469e-aa88-e6c9237906d1',17,NULL,7,880185956858982199,1,1,0,2,'dbd565e3-2da3-41ac-b715-8957773ec5f7',2,1.0,1,0,'2025-01-15T09:26:05.978Z','ok',NULL,0.00202464756322554007,1591.0055312877011601,1590.0299760715959109,1592.8696797879067616,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',1612509244042267665,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(61,'1e719f1a-847c-4109-af3c-ae22e4b3376a',10,NULL,7,880185956858982199,1,1,0,0,'b3f0abab-95ae-46a2-9153-c808198cad56',3,1.0,1,0,'2025-01-15T09:26:06.037Z','ok',NULL,0.0020237496431129999539,1591.7114466021607768,1589.8424055567420509,1593.1335510651608728,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',1551131199959105672,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(62,'a04a11f2-1017-4c7e-8a98-0f437b221550',11,NULL,7,880185956858982199,1,1,0,0,'b3f0abab-95ae-46a2-9153-c808198cad56',3,1.0,1,0,'2025-01-15T09:26:06.038Z','ok',NULL,0.0020240127739710950596,1591.5045168810788709,1589.6548736773486325,1593.6128849169824661,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',1551131199959105672,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(63,'7c12f7c5-bbf2-4c6e-be49-4bfaedca4867',12,NULL,7,880185956858982199,1,1,0,0,'b3f0abab-95ae-46a2-9153-c808198cad56',3,1.0,1,0,'2025-01-15T09:26:06.038Z','ok',NULL,0.002022575580067110211,1592.6354019824159422,1590.3852651552788301,1594.3403415005204806,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',1551131199959105672,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(64,'c5eb6908-e0d0-44ef-ae71-fde060c6af59',18,NULL,8,1020455340759355846,1,1,0,0,'be99da6a-836a-49a2-bf55-31bf5d8a6f79',2,1.0,1,0,'2025-01-15T09:26:06.710Z','ok',NULL,0.005602840299797150203,11.977650693065385212,11.968774047732686938,11.986286983779628201,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',960513149530766929,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(65,'e9622d86-ad03-49fe-a8c9-bb0e168b0599',19,NULL,8,1020455340759355846,1,1,0,0,'be99da6a-836a-49a2-bf55-31bf5d8a6f79',2,1.0,1,0,'2025-01-15T09:26:06.711Z','ok',NULL,0.0056042543932955553309,11.974628432335840955,11.961609101709365532,11.986865500636836757,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',960513149530766929,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(66,'93154e39-7187-4557-a672-187c08116059',18,NULL,8,1020455340759355846,1,1,0,0,'d5332042-5e43-4737-a9c8-c5439635fd38',2,1.0,1,0,'2025-01-15T09:26:06.739Z','ok',NULL,0.0028064205380947497558,23.912618614728184951,23.894896956294594757,23.929860420436781965,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',881472126235811797,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(67,'9386ddc1-08f2-45d9-b1a9-9f33fa91076e',20,NULL,8,1020455340759355846,1,1,0,0,'d5332042-5e43-4737-a9c8-c5439635fd38',2,1.0,1,0,'2025-01-15T09:26:06.740Z','ok',NULL,0.0028059174236889101311,23.916906261543751099,23.895402192945983444,23.952464636271326269,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',881472126235811797,'{"cpus":"8-15"}',67108864.0);
INSERT INTO result VALUES(68,'6e52242d-e1f1-4613-bdd4-b6e88c36d4d8',19,NULL,8,1020455340759355846,1,1,0,0,'33b73dfe-adfc-43b0-920c-42057671ff73',2,1.0,1,0,'2025-01-15T09:26:06.763Z','ok',NULL,0.0028071288468853603306,23.906584863199423552,23.880592596780275016,23.931015392586463264,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',699148916455992280,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(69,'cc6c5ad0-aa13-429e-9906-20cca95e07ef',20,NULL,8,1020455340759355846,1,1,0,0,'33b73dfe-adfc-43b0-920c-42057671ff73',2,1.0,1,0,'2025-01-15T09:26:06.763Z','ok',NULL,0.0028059174236889101311,23.916906261543751099,23.895402192945983444,23.952464636271326269,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',699148916455992280,'{"cpus":"8-15"}',67108864.0);
INSERT INTO result VALUES(70,'6125d974-909c-4820-aa36-618f213f8b0b',18,NULL,9,49769124071459358,2,1,0,0,'0387581a-0704-4a4b-824e-82fe016a1e26',3,1.0,1,0,'2025-01-15T09:26:06.797Z','ok',NULL,0.0056024595405534446251,11.978464728612852497,11.969100851195376477,12.000482503901167774,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',1270567096111285503,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(71,'f9ea4842-6121-448d-81ee-b5c16941b4d9',19,NULL,9,49769124071459358,2,1,0,0,'0387581a-0704-4a4b-824e-82fe016a1e26',3,1.0,1,0,'2025-01-15T09:26:06.797Z','ok',NULL,0.0056034059693277297325,11.976441537048119201,11.963324051474112152,11.9839545040058848,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',1270567096111285503,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(72,'b53d0bea-d8c5-4657-88db-c86cc23153b5',20,NULL,9,49769124071459358,2,1,0,0,'0387581a-0704-4a4b-824e-82fe016a1e26',3,1.0,1,0,'2025-01-15T09:26:06.797Z','ok',NULL,0.0028087860675670602017,23.892479664045389142,23.865496792362133505,23.948487319092798485,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',1270567096111285503,'{"cpus":"8-15"}',67108864.0);
INSERT INTO result VALUES(73,'56df1e22-ee74-4442-bbd4-fc8c1c821833',18,NULL,10,287533220471240437,3,1,0,0,'04b6315a-82c6-433f-9499-da73aa9300de',1,1.0,1,0,'2025-01-15T09:26:06.818Z','ok',NULL,0.0028055661078399698159,23.919901160934578855,23.883741572373246241,23.941662689838913991,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"8-15"}',67108864.0);
INSERT INTO result VALUES(74,'95d35b55-20db-443a-88f4-84fd2c36fb0e',19,NULL,10,287533220471240437,3,1,0,0,'b88a4ea6-9025-47d4-8314-1ba82c544dd1',1,1.0,1,0,'2025-01-15T09:26:06.833Z','ok',NULL,0.0028075653497899952931,23.902868015171836902,23.878368530287591652,23.94704161423843658,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"8-15"}',67108864.0);
INSERT INTO result VALUES(75,'b73933c1-6a7d-4359-bda7-240282cea922',20,NULL,10,287533220471240437,3,1,0,0,'c8c87bba-93ef-4476-abc9-56b43269e396',1,1.0,1,0,'2025-01-15T09:26:06.845Z','ok',NULL,0.0028060540050133401038,23.91574213472094712,23.903718569959217176,23.938551921301797875,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(76,'a10a874b-4a66-42bf-bb36-2c8debb72322',18,NULL,11,830687664160444056,4,1,0,0,'9ace0c7f-cc01-40ec-b1e4-a53ac44a76bf',1,NULL,1,0,'2025-01-15T09:26:06.850Z','skipped','needs 4 devices of one node, and the run has 3',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured',0,NULL,NULL);
INSERT INTO result VALUES(77,'b67b9415-361c-485e-9d9b-710af223e9fd',19,NULL,11,830687664160444056,4,1,0,0,'ef739bfd-4377-4731-9d5a-95092790735e',1,NULL,1,0,'2025-01-15T09:26:06.855Z','skipped','needs 4 devices of one node, and the run has 3',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured',0,NULL,NULL);
INSERT INTO result VALUES(78,'2c4ddfa3-ef8a-4b82-b98c-ebf81ff41c58',20,NULL,11,830687664160444056,4,1,0,0,'37458994-9cb9-451a-a52f-b1d0cb836125',1,NULL,1,0,'2025-01-15T09:26:06.858Z','skipped','needs 4 devices of one node, and the run has 3',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured',0,NULL,NULL);
INSERT INTO result VALUES(79,'f494eaa2-dafc-4e7b-bd94-6659ae85be2a',18,19,12,406915047071623623,5,1,0,0,'d98a6022-ce7b-4931-aa05-4b83c1798ead',1,1.0,1,0,'2025-01-15T09:26:06.871Z','ok',NULL,0.011205571895456550163,23.955533774125424173,23.939895879325867155,23.995071750207870309,'median',10,'converged',NULL,NULL,NULL,'[]','measured',894285318717985474,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(80,'dbe4e838-a0da-462a-9e28-650795d1ffe5',18,20,12,406915047071623623,5,1,0,0,'13ad16c3-5a36-4a71-8a16-d253db7ed39f',1,1.0,1,0,'2025-01-15T09:26:06.887Z','ok',NULL,0.011205571895456550163,23.955533774125424173,23.939895879325867155,23.995071750207870309,'median',10,'converged',NULL,NULL,NULL,'[]','measured',160447286968080209,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(81,'6a37d7c9-7c6a-40df-836d-cfc2116f1c05',19,18,12,406915047071623623,5,1,0,0,'0b247994-4869-4865-8c6c-d92f371f8a52',1,1.0,1,0,'2025-01-15T09:26:06.906Z','ok',NULL,0.011195631540109799925,23.976803366410837981,23.970045566558322747,24.005927086201062081,'median',10,'converged',NULL,NULL,NULL,'[]','measured',902677943893124587,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(82,'d8fa3a14-9433-459e-90b9-3fc66dab8840',19,20,12,406915047071623623,5,1,0,0,'c9dd5f42-0a34-45a9-a376-4db21ac89fce',1,1.0,1,0,'2025-01-15T09:26:06.918Z','ok',NULL,0.011195631540109799925,23.976803366410837981,23.970045566558322747,24.005927086201062081,'median',10,'converged',NULL,NULL,NULL,'[]','measured',954455985757886481,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(83,'c7ba4c5e-cb92-4829-9b9c-5b2779dc39ac',20,18,12,406915047071623623,5,1,0,0,'ae8fec50-16c2-4eb4-84eb-9090732b1123',1,1.0,1,0,'2025-01-15T09:26:06.931Z','ok',NULL,0.011198182157803049374,23.971342153328919267,23.946834613788812618,23.999434424140527965,'median',10,'converged',NULL,NULL,NULL,'[]','measured',701286691606083613,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(84,'aed646ee-abee-42c3-a5ad-22d0f8b5fcd0',20,19,12,406915047071623623,5,1,0,0,'42d9e99e-29d0-46b9-bf38-7c7b52c9e9ec',1,1.0,1,0,'2025-01-15T09:26:06.950Z','ok',NULL,0.011198182157803049374,23.971342153328919267,23.946834613788812618,23.999434424140527965,'median',10,'converged',NULL,NULL,NULL,'[]','measured',424145666478876971,'{"cpus":"8-15"}',NULL);
INSERT INTO result VALUES(85,'e7791698-a1da-446b-876f-1fbe2521fc01',18,19,13,299651331574736107,6,1,0,0,'3d809e43-869d-4de6-8d5c-32bf5412a927',2,1.0,1,0,'2025-01-15T09:26:06.978Z','ok',NULL,0.0014088942925073498838,11.908072940051660282,11.900741631212945037,11.924460876353757399,'median',10,'converged',NULL,NULL,NULL,'[]','measured',1796963262611110061,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(86,'9b46a192-279f-4818-a61c-ce72acf83dac',19,18,13,299651331574736107,6,1,0,0,'3d809e43-869d-4de6-8d5c-32bf5412a927',2,1.0,1,0,'2025-01-15T09:26:06.978Z','ok',NULL,0.0014082184076385049088,11.913788307975858415,11.89822432320530865,11.925685666390274164,'median',10,'converged',NULL,NULL,NULL,'[]','measured',1796963262611110061,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(87,'49c02a7e-1724-4257-8114-ddaa3653170b',18,20,13,299651331574736107,6,1,0,0,'00b997ff-ac20-47c3-8513-cdc11253b1e6',2,1.0,1,0,'2025-01-15T09:26:06.998Z','ok',NULL,0.00070944996195718753456,23.648201986953434783,23.633642765396860596,23.680746734518631768,'median',10,'converged',NULL,NULL,NULL,'[]','measured',861733978574163822,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(88,'5087b348-16b7-41a4-beb9-67c51e1a1594',20,18,13,299651331574736107,6,1,0,0,'00b997ff-ac20-47c3-8513-cdc11253b1e6',2,1.0,1,0,'2025-01-15T09:26:06.998Z','ok',NULL,0.00070910668788143707032,23.659649932402214034,23.620713029859285113,23.69291817831349789,'median',10,'converged',NULL,NULL,NULL,'[]','measured',861733978574163822,'{"cpus":"8-15","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(89,'fc383d82-51d5-42f8-a564-ad50985b4806',19,20,13,299651331574736107,6,1,0,0,'d445bb55-afe7-4413-b4c8-689bbe8478bc',2,1.0,1,0,'2025-01-15T09:26:07.014Z','ok',NULL,0.00070910961953615651073,23.659552116884736249,23.628643651893856513,23.683179040931317872,'median',10,'converged',NULL,NULL,NULL,'[]','measured',1378601652236763452,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(90,'ede77d4a-192c-4652-9c02-31658a84e6de',20,19,13,299651331574736107,6,1,0,0,'d445bb55-afe7-4413-b4c8-689bbe8478bc',2,1.0,1,0,'2025-01-15T09:26:07.016Z','ok',NULL,0.00070910668788143707032,23.659649932402214034,23.620713029859285113,23.69291817831349789,'median',10,'converged',NULL,NULL,NULL,'[]','measured',1378601652236763452,'{"cpus":"8-15","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(91,'13ae2347-242e-4bda-8ac4-9f94162305d8',21,NULL,1,864372480496833647,13,1,0,0,'84ab8a46-b3b0-4813-9712-35aadf86528c',1,1.0,1,0,'2025-01-15T09:26:07.637Z','ok',NULL,0.025154754831021801375,8003.5203424728424579,7981.9298153037807424,8008.6561520045715951,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(92,'3f39254d-a291-412c-afdc-d8ef9d901f4e',21,NULL,14,673594309324312783,1,1,0,0,'a63798fa-078d-4738-9fe5-456aedd3b370',1,1.0,1,0,'2025-01-15T09:26:07.651Z','ok',NULL,1.0170631735424649067e-05,0.40272817918807302106,0.40189591002831043242,0.40292397815991154441,'median',10,'converged',NULL,4096.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',4096.0);
INSERT INTO result VALUES(93,'4f4c7582-ac35-43e3-b86d-05b9da4e3429',21,NULL,15,67683413166651045,2,1,0,0,'9a82dc56-77f1-492b-b721-1b5abf266046',1,1.0,1,0,'2025-01-15T09:26:07.666Z','ok',NULL,5.3672795974627895022e-05,19.536451957816414193,19.513329425777975245,19.565334939049542128,'median',10,'converged',NULL,1048576.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',1048576.0);
INSERT INTO result VALUES(94,'83ed1afa-b98a-4236-a871-66722484d548',21,NULL,16,843455987030892358,3,1,0,0,'062951f0-b0a4-4fc1-928b-cda12a42d2c0',1,1.0,1,0,'2025-01-15T09:26:07.674Z','ok',NULL,0.0070016902736478644347,9.5846661844749725389,9.5775460533721599176,9.5994609999550473133,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(95,'3d252acb-924b-4cd4-bcc1-27af9b437272',21,NULL,17,802400949085972861,4,1,0,0,'f834336b-5f34-4e6c-8fbf-d91bf7d7aba1',1,1.0,1,0,'2025-01-15T09:26:07.703Z','ok',NULL,9.9944773746074539811e-06,100055.25677016966801,99842.227278981095879,100161.57315325204399,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"7"}',NULL);
INSERT INTO result VALUES(96,'e168e224-31c2-48ed-abb5-5ddecec780af',21,NULL,18,477502650605788793,5,1,0,0,'45a64c0d-64ce-4b94-817b-b898df9d5be4',1,1.0,1,0,'2025-01-15T09:26:07.720Z','ok',NULL,1.9996042766655000393e-05,50009.895041211850186,49957.675654711616516,50061.919920006541359,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"7"}',NULL);
INSERT INTO result VALUES(97,'c015b2f1-3a6a-41ed-95f4-d3c8eca274b9',21,NULL,19,610937178040678543,6,1,0,0,'f2dc2308-40fb-46b8-8d15-dd70e3a7200f',1,NULL,1,0,'2025-01-15T09:26:07.732Z','skipped','needs 999 cores near the device, and the node has 8',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured',0,NULL,NULL);
INSERT INTO result VALUES(98,'4ec394e1-0b8a-4720-8c93-ae113415a771',21,NULL,20,361586506763577876,7,1,0,0,'152b00d7-7935-4c6a-a978-f673beb60417',1,1.0,1,0,'2025-01-15T09:26:07.743Z','ok',NULL,0.0001134889237265520039,895.16537731872210768,893.73361193656819523,895.85575350398653424,'median',10,'converged',101591355.22917459905,16289296.0,12473.388073882948446,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(99,'054c7a16-5069-4d8e-a3e9-7a80af54558e',21,NULL,21,616120575709641200,8,1,0,0,'e3cf9c6a-a7dd-42ab-978c-ab01d63959f0',1,1.0,1,0,'2025-01-15T09:26:07.751Z','ok',NULL,2.3111105876100800555e-05,4537.1087200302799829,4535.5611251518121208,4541.4071796202924815,'median',10,'converged',104857600.0,16777216.0,12500.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(100,'bfe981e6-c53b-4d16-932a-aec5b2be8b01',21,NULL,22,674817542143520932,9,1,0,0,'e75cf6c2-907f-4750-8f0d-f78e87d49883',1,1.0,1,0,'2025-01-15T09:26:07.760Z','ok',NULL,0.00015174000732777898894,669.50936024224313313,668.4605320472778658,670.27406623430192665,'median',10,'converged',101591355.22917459905,32578592.0,6236.6940369414742236,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(101,'16ec703e-3e43-495f-bd25-85c7c49ae8b9',21,NULL,23,571662964081122104,10,1,0,0,'e55e75b8-9803-4055-9d85-b3038ed19fde',1,1.0,1,0,'2025-01-15T09:26:07.767Z','ok',NULL,3.0967112856340555087e-05,3386.0954518570906656,3379.4457603658288461,3389.8804962531853561,'median',10,'converged',104857600.0,33554432.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(102,'2c5787e6-3173-4cef-a8ef-5068637637d2',21,NULL,4,849704106080797152,11,1,0,0,'57182d04-5027-4ab4-9ca0-284912d92bfc',1,1.0,1,0,'2025-01-15T09:26:07.774Z','ok',NULL,0.00068119181687997896069,4925.8419095060926337,4922.408357974847604,4931.8378320109632112,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(103,'ba9a5cc9-7202-45eb-b21d-1b73b665e126',21,NULL,24,465648214496944848,16,1,0,0,'a8dbf22a-a6c6-4a6b-8176-7ff9dcc84980',1,1.0,1,0,'2025-01-15T09:26:07.778Z','ok',NULL,8.3378729035612152934e-05,11993.466577943239826,11986.571422011696995,12008.740388697957314,'median',10,'converged',216006656.0,117440512.0,17029.898507254463765,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(104,'8d8ac344-cb5b-45c6-ae2a-03f9ebc1522f',21,NULL,25,39410399010105912,17,1,0,0,'11708796-2a43-404b-964e-082eb499bd1f',1,1.0,1,0,'2025-01-15T09:26:07.789Z','ok',NULL,8.3422525294856551148e-05,11987.170089439325238,11980.42438344268703,11998.220567675847632,'median',10,'converged',216006656.0,117440512.0,17029.898507254463765,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(105,'4cc2c04f-ae55-408a-b4a8-e98ec38b0f27',21,NULL,26,249698536692802239,18,1,0,0,'b94a3082-b100-4065-ae3c-60f83072c98c',1,1.0,1,0,'2025-01-15T09:26:07.801Z','ok',NULL,0.0014079753402602749288,710.23971187957204167,709.11703712976600398,711.16105736646136391,'median',10,'converged',216006656.0,117440512.0,939.00240384615381115,'[]','measured',0,'{"cpus":"0-7"}',33554432.0);
INSERT INTO result VALUES(106,'2c970554-45f3-425a-acf4-a0d1524806a0',21,NULL,27,659196849124073376,19,1,0,0,'bdbcce5a-1a4f-440a-a3da-2dd2bf8a6b14',1,1.0,1,0,'2025-01-15T09:26:07.814Z','ok',NULL,0.0014074919852842850132,710.48361941330711033,709.64185760476482301,711.42983001645814056,'median',10,'converged',216006656.0,117440512.0,939.00240384615381115,'[]','measured',0,'{"cpus":"0-7"}',33554432.0);
INSERT INTO result VALUES(107,'7d6bc8bf-6a87-4dd8-89fc-8cf1a72eea37',21,NULL,28,595353622274813940,20,1,0,0,'48d4f34b-cdb1-48e8-ba11-c6845ed0c260',1,1.0,1,0,'2025-01-15T09:26:07.830Z','ok',NULL,0.017199549867654650991,7990.8459540831772755,7982.7179627176883514,8004.4768990029497215,'median',10,'converged',137438953472.0,201326592.0,20000.0,'["throttled"]','measured',0,'{"cpus":"0-7","throttled_by":"thermal"}',NULL);
INSERT INTO result VALUES(108,'61efdcec-4a8e-459d-b163-19c80cd0c082',21,NULL,29,762463523680762554,12,1,0,0,'cde6656d-152e-4194-bc86-ed177e9b4947',1,1.0,1,0,'2025-01-15T09:26:07.843Z','ok',NULL,3.0967112856340555087e-05,3386.0954518570906656,3379.4457603658288461,3389.8804962531853561,'median',10,'converged',104857600.0,33554432.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(109,'027e88d5-1cbe-4ba9-8f24-161eb4941eb0',21,NULL,30,1120444436751948165,14,1,0,0,'318de8b7-3d26-4ef2-9776-11c992c0d34e',1,1.0,1,0,'2025-01-15T09:26:07.867Z','ok',NULL,0.025154754831021801375,8003.5203424728424579,7981.9298153037807424,8008.6561520045715951,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(110,'40e1bd44-44ec-43e2-b670-5596c6269460',21,NULL,31,752079500029200627,15,1,0,0,'6e0ac508-7b42-4039-9a25-23336a078ff3',1,1.0,1,0,'2025-01-15T09:26:07.886Z','ok',NULL,0.00034575136171675598453,3032.7458286599808161,3028.9402407715792834,3037.2273939201982102,'median',10,'converged',2684354560.0,16777216.0,7812.5,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(111,'4edf0002-6182-492b-964f-8013437f639e',22,NULL,32,908644187823448266,1,1,0,0,'7ee0a280-5dbc-45c9-8178-8c987efdc635',1,1.0,1,0,'2025-01-15T09:26:08.549Z','ok',NULL,0.00070917116663339304152,47.314997533375475315,47.231346302450248229,47.363173226474117429,'median',10,'converged',33554432.0,33554432.0,63.015384615384618881,'[]','measured',0,'{"cpus":"0-7"}',16777216.0);
INSERT INTO result VALUES(112,'d7625e7e-c640-41d5-ae06-00f6a61d3d08',22,NULL,5,581081724329309397,5,1,0,0,'221eabbd-aee8-4ef8-ab03-42fd1648ddf2',1,1.0,1,0,'2025-01-15T09:26:08.560Z','ok',NULL,0.0028066441307657750102,23.910713604324953962,23.89243105989564242,23.930762896091742676,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(113,'3c9e9ce1-97e3-4f5e-86c0-2409c12d7f2d',23,NULL,32,908644187823448266,1,1,0,0,'373d369a-a7f5-48f1-85b7-ba17a3ac464a',1,1.0,1,0,'2025-01-15T09:26:08.580Z','ok',NULL,0.00070889979312845443661,47.333110159223664935,47.259302461037044906,47.384558014422509587,'median',10,'converged',33554432.0,33554432.0,63.015384615384618881,'[]','measured',0,'{"cpus":"0-7"}',16777216.0);
INSERT INTO result VALUES(114,'0f71957c-79bc-462c-9fa9-daaec3d6b0ad',23,NULL,5,581081724329309397,5,1,0,0,'ac13350d-f92a-4427-a0c8-0915050d02b4',1,1.0,1,0,'2025-01-15T09:26:08.598Z','ok',NULL,0.0028049195387682447633,23.925414997633144055,23.90334812202269532,23.94689749654710198,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(115,'d7c0a7a8-5eef-4662-bdf2-28bc7a04a3df',22,NULL,33,800537994774850236,2,1,0,0,'356078eb-1c5d-4f0d-bb9d-c2550378be0b',2,1.0,1,0,'2025-01-15T09:26:08.615Z','ok',NULL,0.001408881116937899967,23.81636860385218668,23.79005332483642121,23.845637095742592491,'median',10,'converged',33554432.0,33554432.0,63.015384615384618881,'[]','measured',960513149530766929,'{"cpus":"0-7"}',16777216.0);
INSERT INTO result VALUES(116,'d58c9b1b-ea4f-4c75-b5c8-ce13c52a01a5',23,NULL,33,800537994774850236,2,1,0,0,'356078eb-1c5d-4f0d-bb9d-c2550378be0b',2,1.0,1,0,'2025-01-15T09:26:08.616Z','ok',NULL,0.0014086892362249799764,23.819612684710730122,23.800396281523340745,23.835438407862849174,'median',10,'converged',33554432.0,33554432.0,63.015384615384618881,'[]','measured',960513149530766929,'{"cpus":"0-7"}',16777216.0);
INSERT INTO result VALUES(117,'6690dbc3-4e5a-4bab-ad2c-494073893d62',22,23,34,696643066878786154,3,1,0,0,'dc0aee6e-7f69-40fb-b755-b2a58da3756f',2,1.0,1,0,'2025-01-15T09:26:08.636Z','ok',NULL,0.0014084275446077749657,11.912019233245111138,11.904035697851398367,11.917661092793991883,'median',10,'converged',NULL,NULL,NULL,'[]','measured',1796963262611110061,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(118,'2426e683-a494-471c-9334-899e3809c588',23,22,34,696643066878786154,3,1,0,0,'dc0aee6e-7f69-40fb-b755-b2a58da3756f',2,1.0,1,0,'2025-01-15T09:26:08.637Z','ok',NULL,0.0014083455906405049039,11.912712413413990119,11.895528026437714785,11.928648707130969697,'median',10,'converged',NULL,NULL,NULL,'[]','measured',1796963262611110061,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(119,'d82abbd6-170e-40ce-a0d8-a6eaa1e99f1b',22,23,35,5878903643401569,4,1,0,0,'86a74d51-0821-4429-a4f2-9851fa821fae',2,1.0,1,0,'2025-01-15T09:26:08.645Z','ok',NULL,0.0014084932552631799791,11.911463499954880518,11.892681806631824059,11.931456433000816374,'median',10,'converged',NULL,NULL,NULL,'[]','measured',1796963262611110061,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(120,'f9f6c81b-3544-49b6-a535-6df0f71ed189',23,22,35,5878903643401569,4,1,0,0,'86a74d51-0821-4429-a4f2-9851fa821fae',2,1.0,1,0,'2025-01-15T09:26:08.646Z','ok',NULL,0.0014072723415520249374,11.921797582902165402,11.900071359785931335,11.932768488586553701,'median',10,'converged',NULL,NULL,NULL,'[]','measured',1796963262611110061,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl self"}',NULL);
INSERT INTO result VALUES(121,'4eeedb59-6188-47af-b698-3855e7622d5d',22,NULL,36,1020081082358732770,6,1,0,0,'896c87e1-7c90-4875-9858-ebeb764000be',1,NULL,1,0,'2025-01-15T09:26:08.652Z','skipped','a busy network takes two nodes, and the run has one',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured',0,NULL,NULL);
INSERT INTO result VALUES(122,'135d540d-8b71-4773-8a59-330e008a35a8',23,NULL,36,1020081082358732770,6,1,0,0,'53ee1edb-74cd-46c3-be38-c44d74f2cba5',1,NULL,1,0,'2025-01-15T09:26:08.662Z','skipped','a busy network takes two nodes, and the run has one',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured',0,NULL,NULL);
INSERT INTO result VALUES(123,'4f1dbc18-f666-45e3-8f9d-9861fa3c26f0',25,NULL,32,908644187823448266,1,1,0,1,'1de55003-053f-42f4-8701-0405d1b2b1f4',1,1.0,1,0,'2025-01-15T09:26:09.424Z','ok',NULL,0.00070961158996024403453,47.285631287222756212,47.250572478464093252,47.365441177528296635,'median',10,'converged',33554432.0,33554432.0,63.015384615384618881,'[]','measured',0,'{"cpus":"0-7"}',16777216.0);
INSERT INTO result VALUES(124,'dbbdd1e9-cc13-4a40-8dcf-08578d68f084',24,NULL,32,908644187823448266,1,1,0,0,'9ad505ee-f70a-436e-919e-f1252a95bec0',1,1.0,1,0,'2025-01-15T09:26:09.428Z','ok',NULL,0.00070917116663339304152,47.314997533375475315,47.231346302450248229,47.363173226474117429,'median',10,'converged',33554432.0,33554432.0,63.015384615384618881,'[]','measured',0,'{"cpus":"0-7"}',16777216.0);
INSERT INTO result VALUES(125,'a86eb099-d4bf-4532-ba3c-d171addd5579',25,NULL,5,581081724329309397,5,1,0,1,'b64dfcbd-e809-4910-8741-a10b811f5245',1,1.0,1,0,'2025-01-15T09:26:09.456Z','ok',NULL,0.002805079744191605294,23.924048554755110273,23.91168537820325568,23.946418505456353643,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(126,'276fb247-6823-4204-9436-6656de4a8dff',24,NULL,5,581081724329309397,5,1,0,0,'ec57ea79-b9d5-4e05-8c84-fb300a2f72d5',1,1.0,1,0,'2025-01-15T09:26:09.482Z','ok',NULL,0.0028066441307657750102,23.910713604324953962,23.89243105989564242,23.930762896091742676,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(127,'e6c2001c-d7d6-490f-a6ce-319785415326',24,NULL,33,800537994774850236,2,1,0,0,'1e52a6ab-0188-473b-95da-71b4fea69967',2,1.0,1,0,'2025-01-15T09:26:09.515Z','ok',NULL,0.000709443327387585497,47.296846280250420591,47.244586856190842636,47.354970479821687943,'median',10,'converged',33554432.0,33554432.0,63.015384615384618881,'[]','measured',973605832659260834,'{"cpus":"0-7"}',16777216.0);
INSERT INTO result VALUES(128,'53362dfc-e715-4ff6-aa4f-14ae8e76147c',25,NULL,33,800537994774850236,2,1,0,1,'1e52a6ab-0188-473b-95da-71b4fea69967',2,1.0,1,0,'2025-01-15T09:26:09.515Z','ok',NULL,0.00070917722331375200161,47.314593442822619807,47.285243951349507085,47.373671815097630143,'median',10,'converged',33554432.0,33554432.0,63.015384615384618881,'[]','measured',973605832659260834,'{"cpus":"0-7"}',16777216.0);
INSERT INTO result VALUES(129,'0b1742c0-f076-4c11-b6b0-2d72224aa919',24,25,34,696643066878786154,3,1,0,0,'7c48b0ff-8c3f-4ab9-a6a9-0776548b690a',2,1.0,1,0,'2025-01-15T09:26:09.559Z','ok',NULL,0.00070921493064124148213,23.656038917329006211,23.640184441251186342,23.667243067225076202,'median',10,'converged',NULL,NULL,NULL,'[]','measured',626912778836998127,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl vader"}',NULL);
INSERT INTO result VALUES(130,'4943d34b-3d00-48de-8bd3-baeca4899f2a',25,24,34,696643066878786154,3,1,0,1,'7c48b0ff-8c3f-4ab9-a6a9-0776548b690a',2,1.0,1,0,'2025-01-15T09:26:09.559Z','ok',NULL,0.00070904779037895757087,23.66161523616518636,23.63475141249147171,23.675159677445609673,'median',10,'converged',NULL,NULL,NULL,'[]','measured',626912778836998127,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl vader"}',NULL);
INSERT INTO result VALUES(131,'e9aafec9-2e3a-484c-8369-58f5e692c209',24,25,35,5878903643401569,4,1,0,0,'fcd8517c-c6c9-4445-8f84-127322beab63',2,1.0,1,0,'2025-01-15T09:26:09.577Z','ok',NULL,0.00070924801929964998228,23.654935288457675569,23.617636786878424715,23.694639186927417995,'median',10,'converged',NULL,NULL,NULL,'[]','measured',626912778836998127,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl vader"}',NULL);
INSERT INTO result VALUES(132,'2e5babab-1f42-4e74-8d2e-7d15d7c0ed4c',25,24,35,5878903643401569,4,1,0,1,'fcd8517c-c6c9-4445-8f84-127322beab63',2,1.0,1,0,'2025-01-15T09:26:09.578Z','ok',NULL,0.00070920207651016943344,23.656467677812035078,23.625459235486935937,23.674543763223862668,'median',10,'converged',NULL,NULL,NULL,'[]','measured',626912778836998127,'{"cpus":"0-7","transport":"Open MPI v4.1.4: pml ob1 + btl vader"}',NULL);
INSERT INTO result VALUES(133,'3fe1f560-6370-465f-bcf1-7a5034b555b1',24,NULL,36,1020081082358732770,6,1,0,0,'b7240dac-aea6-4bda-b8ee-5e7423de8370',1,1.0,1,0,'2025-01-15T09:26:09.637Z','ok',NULL,0.0028058735679845599533,23.91728008194034416,23.900756807125087988,23.935874138383784527,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(134,'0ff336d6-6fcd-48a6-b88d-d8e8c4668760',25,NULL,36,1020081082358732770,6,1,0,1,'e663579c-6d4e-461f-97fb-09262e0a2394',1,NULL,1,0,'2025-01-15T09:26:09.644Z','error','no traffic crossed the network while it was sampled',NULL,NULL,NULL,NULL,'median',0,NULL,NULL,NULL,NULL,'[]','measured',0,NULL,NULL);
INSERT INTO result VALUES(135,'e8983a0a-e60d-422d-a0db-9121571fd978',26,NULL,5,581081724329309397,1,1,0,0,'bcc1d83e-7169-4b34-8630-37bc5044e6b0',2,1.0,1,0,'2025-01-15T09:26:14.129Z','ok',NULL,0.0028066441307657750102,23.910713604324953962,23.89243105989564242,23.930762896091742676,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'["shared"]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(136,'984f8cbe-b75f-4f3d-824f-50e976910199',26,NULL,5,581081724329309397,1,1,1,1,'bcc1d83e-7169-4b34-8630-37bc5044e6b0',2,1.0,1,0,'2025-01-15T09:26:14.129Z','ok',NULL,0.0028066441307657750102,23.910713604324953962,23.89243105989564242,23.930762896091742676,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'["shared"]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(137,'5d5d3d78-b069-416c-b408-2e34d0dd440e',27,NULL,1,598758760673428999,1,1,0,0,'e971b66c-ed03-4291-8a65-c61d1b2bc233',1,1.0,1,0,'2025-01-15T09:26:14.808Z','ok',NULL,0.020962295692518149309,9604.2244109674193165,9578.3157783645292513,9610.3873824054480787,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(138,'54f68104-5831-4e31-b421-c97a1ae01161',27,NULL,2,937183807089254171,2,1,0,0,'733692d5-0646-4337-ae9c-0c9495417981',1,1.0,1,0,'2025-01-15T09:26:14.821Z','ok',NULL,0.020980433342920948303,9595.9215288529794637,9584.4491191563265597,9601.9714462297615685,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(139,'341d81ec-a7f5-4fda-bee5-840715ecd8ac',27,NULL,3,929680590221716626,3,1,0,0,'07c4076a-ee36-4549-ac6d-d298e5afa024',1,1.0,1,0,'2025-01-15T09:26:14.836Z','ok',NULL,0.0016850754994069650719,1911.6208580171380617,1909.647289003810556,1913.5541466819190646,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(140,'24254996-edfd-4a38-b047-e20f0722b8a6',27,NULL,4,849704106080797152,4,1,0,0,'f48dd994-c274-4086-8b40-c454225685c6',1,1.0,1,0,'2025-01-15T09:26:14.850Z','ok',NULL,0.00056765984739998252145,5911.010291407310433,5906.8900295698240372,5918.2053984131516698,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(141,'65be1869-1464-48a9-8702-48ffe5961a4f',27,NULL,5,581081724329309397,5,1,0,0,'e0b95740-8482-49ac-a761-011b57e8cbf1',1,1.0,1,0,'2025-01-15T09:26:14.862Z','ok',NULL,0.0023388701089714801148,28.692856325189932675,28.67091727187479222,28.716915475310067051,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(142,'f3d7e78f-f1c8-47c2-9554-3a6feaa46c4f',27,NULL,6,1001175864490842657,6,1,0,0,'1db6e599-ce06-4ccc-8578-e70d0cdec748',1,1.0,1,0,'2025-01-15T09:26:14.883Z','ok',NULL,8.3363055779286593192e-06,119957.21493794763227,119797.9550608372956,120004.94148739855154,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(143,'c1d09c59-b3db-4b9e-aeb4-93ad97c0e391',27,NULL,1,598758760673428999,1,2,0,0,'3d7d59b0-ddfb-421a-9709-d4fa17f42d84',1,1.0,1,0,'2025-01-15T09:26:14.897Z','ok',NULL,0.020962295692518149309,9604.2244109674193165,9578.3157783645292513,9610.3873824054480787,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(144,'1359ac2b-7a86-471e-a64b-17f46b071859',27,NULL,2,937183807089254171,2,2,0,0,'b52f1e9b-daee-4146-9b14-162de6b3ac8f',1,1.0,1,0,'2025-01-15T09:26:14.910Z','ok',NULL,0.020980433342920948303,9595.9215288529794637,9584.4491191563265597,9601.9714462297615685,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(145,'c90aef47-18fb-4716-ac5d-4ec8d5f91908',27,NULL,3,929680590221716626,3,2,0,0,'a414a6ae-f8f9-4eab-8c13-34307acdbba7',1,1.0,1,0,'2025-01-15T09:26:14.923Z','ok',NULL,0.0016850754994069650719,1911.6208580171380617,1909.647289003810556,1913.5541466819190646,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(146,'0fb2be55-fad8-4172-bc86-686960adcb01',27,NULL,4,849704106080797152,4,2,0,0,'df559137-1807-4258-8676-d5b252513412',1,1.0,1,0,'2025-01-15T09:26:14.946Z','ok',NULL,0.00056765984739998252145,5911.010291407310433,5906.8900295698240372,5918.2053984131516698,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(147,'620f32e5-4a64-4c85-9b2b-43ab5b3eb1a1',27,NULL,5,581081724329309397,5,2,0,0,'28d3668e-2cba-4077-a369-5789207feec8',1,1.0,1,0,'2025-01-15T09:26:14.962Z','ok',NULL,0.0023388701089714801148,28.692856325189932675,28.67091727187479222,28.716915475310067051,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(148,'9aebe5da-f168-421f-8312-0811c76cc85d',27,NULL,6,1001175864490842657,6,2,0,0,'873d493c-ba5f-4973-bb49-6439fc10527d',1,1.0,1,0,'2025-01-15T09:26:14.973Z','ok',NULL,8.3363055779286593192e-06,119957.21493794763227,119797.9550608372956,120004.94148739855154,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(149,'c2b5bb6d-3536-497d-82a9-fcb4b72f538e',27,NULL,1,598758760673428999,1,3,0,0,'172319e1-e83e-47be-96b8-83109736357e',1,1.0,1,0,'2025-01-15T09:26:14.994Z','ok',NULL,0.020962295692518149309,9604.2244109674193165,9578.3157783645292513,9610.3873824054480787,'median',10,'converged',201326592000.0,NULL,20000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(150,'e3042626-3a1c-4c99-86b3-213e1e2d45c3',27,NULL,2,937183807089254171,2,3,0,0,'3fddd6bd-8aec-48f2-80aa-3fc2c089c43e',1,1.0,1,0,'2025-01-15T09:26:15.006Z','ok',NULL,0.020980433342920948303,9595.9215288529794637,9584.4491191563265597,9601.9714462297615685,'median',10,'converged',201326592000.0,NULL,10000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(151,'0d8565c2-94cd-43c7-91b7-db2c8c709d72',27,NULL,3,929680590221716626,3,3,0,0,'e9645984-3a61-47b3-b511-a8d063ea753c',1,1.0,1,0,'2025-01-15T09:26:15.018Z','ok',NULL,0.0016850754994069650719,1911.6208580171380617,1909.647289003810556,1913.5541466819190646,'median',10,'converged',NULL,3221225472.0,2000.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(152,'08862369-daa1-44bc-82c7-f015fa9672e2',27,NULL,4,849704106080797152,4,3,0,0,'2721706f-83ac-4b31-bdd2-306b4437992f',1,1.0,1,0,'2025-01-15T09:26:15.034Z','ok',NULL,0.00056765984739998252145,5911.010291407310433,5906.8900295698240372,5918.2053984131516698,'median',10,'converged',3355443200.0,1073741824.0,6250.0,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(153,'c209e1cd-56cb-446f-ac27-ae8d8a103a76',27,NULL,5,581081724329309397,5,3,0,0,'7d364f26-bcf9-4d5a-a6d6-bc4da0c30cd0',1,1.0,1,0,'2025-01-15T09:26:15.039Z','ok',NULL,0.0023388701089714801148,28.692856325189932675,28.67091727187479222,28.716915475310067051,'median',10,'converged',NULL,67108864.0,31.50769230769230944,'[]','measured',0,'{"cpus":"0-7"}',67108864.0);
INSERT INTO result VALUES(154,'e0cf5b0a-7283-4bda-8093-56aef8b6875b',27,NULL,6,1001175864490842657,6,3,0,0,'95fa62b6-1e37-4efe-bd87-1c1cd4c8c2a3',1,1.0,1,0,'2025-01-15T09:26:15.050Z','ok',NULL,8.3363055779286593192e-06,119957.21493794763227,119797.9550608372956,120004.94148739855154,'median',10,'converged',NULL,NULL,NULL,'[]','measured',0,'{"cpus":"0-7"}',NULL);
INSERT INTO result VALUES(155,'42c9ca87-acee-4892-a34a-102537aba07e',28,NULL,37,408992280308885714,1,1,0,0,'388c3a37-68ca-4381-85e1-f067f156280f',2,1.0,1,0,'2025-01-15T09:26:18.439Z','ok',NULL,8.4529619565296402368e-06,0.48456387489547053659,0.45220908720858687956,0.52424940308705458846,'median',83,'duration',NULL,4096.0,NULL,'["noisy"]','measured',1225141595466189906,'{"cpus":"0-1","memory_nodes":"0"}',4096.0);
INSERT INTO result VALUES(156,'93309148-db73-428f-950b-91f8181d404e',29,NULL,37,408992280308885714,1,1,0,0,'388c3a37-68ca-4381-85e1-f067f156280f',2,1.0,1,0,'2025-01-15T09:26:18.440Z','ok',NULL,7.6581664358884800787e-06,0.53485387583180588055,0.45608352514069921967,0.58789928773911470649,'median',79,'duration',NULL,4096.0,NULL,'["noisy"]','measured',1225141595466189906,'{"cpus":"0-1","memory_nodes":"0","xids":"48"}',4096.0);
INSERT INTO result VALUES(157,'4b75f374-a257-87e2-8d86-8d18fa8b0a3e',30,NULL,38,1149953313482915908,38,1,0,0,'4b75f374-a257-87e2-8d86-8d18fa8b0a3e',1,1.0,1,0,'2025-01-15T09:26:18.675Z','ok',NULL,7.204999999999999626e-06,34.109646079111726635,NULL,NULL,'median',0,NULL,245760.0,131072.0,NULL,'[]','csv',0,'{"source":"gpuvet run of fft-fp64.yaml"}',NULL);
INSERT INTO result VALUES(158,'28b701c2-dde1-864d-8f69-4876ea1c3964',30,NULL,39,470846358703379430,39,1,0,0,'28b701c2-dde1-864d-8f69-4876ea1c3964',1,1.0,1,0,'2025-01-15T09:26:18.675Z','ok',NULL,7.3619999999999999867e-06,712.15430589513721315,NULL,NULL,'median',0,NULL,5242880.0,2097152.0,NULL,'[]','csv',0,'{"source":"gpuvet run of fft-fp64.yaml"}',NULL);
INSERT INTO result VALUES(159,'62590468-911d-8ce9-8c67-e375033a4a17',30,NULL,40,556375107105358104,40,1,0,0,'62590468-911d-8ce9-8c67-e375033a4a17',1,1.0,1,0,'2025-01-15T09:26:18.676Z','ok',NULL,1.0319999999999999448e-05,2286.1395348837208986,NULL,NULL,'median',0,NULL,23592960.0,8388608.0,NULL,'[]','csv',0,'{"source":"gpuvet run of fft-fp64.yaml"}',NULL);
INSERT INTO result VALUES(160,'30acf4da-dfd3-8675-8216-3a582c4d1ae5',30,NULL,41,632981650380147108,41,1,0,0,'30acf4da-dfd3-8675-8216-3a582c4d1ae5',1,1.0,1,0,'2025-01-15T09:26:18.676Z','ok',NULL,2.2199999999999997513e-05,4723.3153153153152742,NULL,NULL,'median',0,NULL,104857600.0,33554432.0,NULL,'[]','csv',0,'{"source":"gpuvet run of fft-fp64.yaml"}',NULL);
INSERT INTO result VALUES(161,'806d4a1c-3510-877f-8a12-603073fb800c',30,NULL,42,104642189424085987,42,1,0,0,'806d4a1c-3510-877f-8a12-603073fb800c',1,1.0,1,0,'2025-01-15T09:26:18.676Z','ok',NULL,9.1589999999999998914e-06,1717.287913527677574,NULL,NULL,'median',0,NULL,15728640.0,8388608.0,NULL,'[]','csv',0,'{"source":"gpuvet run of fft-fp64.yaml"}',NULL);
INSERT INTO result VALUES(162,'94b1ae6e-2c3b-8f0e-8204-40d0b438939f',30,NULL,43,1089163027449390970,43,1,0,0,'94b1ae6e-2c3b-8f0e-8204-40d0b438939f',1,1.0,1,0,'2025-01-15T09:26:18.676Z','ok',NULL,7.7089999999999995442e-05,4352.6309508366848605,NULL,NULL,'median',0,NULL,335544320.0,134217728.0,NULL,'[]','csv',0,'{"source":"gpuvet run of fft-fp64.yaml"}',NULL);
INSERT INTO result VALUES(163,'f65171b1-80cb-8a10-8f7b-7b539335fe87',30,NULL,44,200117139488933603,44,1,0,0,'f65171b1-80cb-8a10-8f7b-7b539335fe87',1,1.0,1,0,'2025-01-15T09:26:18.676Z','ok',NULL,0.00027799999999999998106,5431.4728057553957113,NULL,NULL,'median',0,NULL,1509949440.0,536870912.0,NULL,'[]','csv',0,'{"source":"gpuvet run of fft-fp64.yaml"}',NULL);
INSERT INTO result VALUES(164,'94a8744e-1a53-85fd-84c8-5f286cb07936',30,NULL,45,1011764198713920803,45,1,0,0,'94a8744e-1a53-85fd-84c8-5f286cb07936',1,1.0,1,0,'2025-01-15T09:26:18.676Z','ok',NULL,0.001227000000000000009,5469.3450692746537243,NULL,NULL,'median',0,NULL,6710886400.0,2147483648.0,NULL,'[]','csv',0,'{"source":"gpuvet run of fft-fp64.yaml"}',NULL);
CREATE TABLE timing (
    result  INTEGER PRIMARY KEY REFERENCES result,
    seconds TEXT NOT NULL
, readings TEXT);
INSERT INTO timing VALUES(1,'[0.0251792541662113,0.0251497191304523,0.0252056726982088,0.025133407296194,0.0251418770563007,0.0252239061009604,0.0252227965740811,0.0251412128236359,0.0251386235316905,0.0251597905315913]',NULL);
INSERT INTO timing VALUES(2,'[0.0251894947693684,0.025187856688201,0.0251617705592096,0.0252121720640541,0.0251734571901384,0.0252066558439059,0.0251606570330785,0.0251795828328718,0.0251531423989324,0.0251646861849835]',NULL);
INSERT INTO timing VALUES(3,'[0.0251342660806875,0.0251793641017857,0.0251488865689698,0.0251525431656982,0.0252192549400531,0.0251665887382537,0.0251963803217463,0.025171450670289,0.0252341756386986,0.0251601998594267]',NULL);
INSERT INTO timing VALUES(4,'[0.0251458891518113,0.0251737621849923,0.0251687656937728,0.0251651370245463,0.0252256197911072,0.0252279955809789,0.0251821177894788,0.0252034487051902,0.0251913391735382,0.0251865274208251]',NULL);
INSERT INTO timing VALUES(5,'[0.0251441936119842,0.0251738638737417,0.0251889638180678,0.0251476733260452,0.0251756610187045,0.0252101178363517,0.0251639550634179,0.0251584449019294,0.0251805222851443,0.0251330088731678]',NULL);
INSERT INTO timing VALUES(6,'[0.0251679316754717,0.0251783640753243,0.025167673958589,0.0251608600745249,0.0251801627224178,0.0252150272134797,0.0251655331465995,0.0251809962373405,0.0251400830390446,0.0252091218879701]',NULL);
INSERT INTO timing VALUES(7,'[0.0020239881168975,0.00202590102622071,0.00202123092881938,0.00202189100890446,0.0020231684795124,0.00202421117376358,0.00202529054375762,0.00202544401773661,0.00202389534463599,0.00202467051660505]',NULL);
INSERT INTO timing VALUES(8,'[0.00202193580631234,0.00202603310654007,0.00202762194415396,0.00202150546721221,0.0020203485247684,0.00202155122025103,0.0020218715563663,0.00202069106679583,0.00202497796256668,0.00202045943294304]',NULL);
INSERT INTO timing VALUES(10,'[0.000682434644791861,0.000680788501217403,0.000681505745915056,0.000680862966240467,0.00068128226347514,0.000680505406774752,0.000681190545299198,0.000681202043321695,0.000681874127953696,0.000681516555914383]',NULL);
INSERT INTO timing VALUES(11,'[0.00202304268763904,0.00202484212366611,0.00202158921089246,0.0020200476548326,0.00201777039972012,0.00202144976555979,0.00202256243104201,0.00202301273084445,0.0020216187675347,0.00202418037543282]',NULL);
INSERT INTO timing VALUES(12,'[0.00280388544131523,0.00280970765446735,0.00280327581922109,0.00280372498790375,0.00280664077710374,0.00280929384682838,0.00280836234867692,0.00280943672822447,0.00280524445500229,0.00281379809785192]',NULL);
INSERT INTO timing VALUES(13,'[0.00280798450244949,0.00280185658216597,0.00280551882760248,0.00280653006839799,0.00280511404653265,0.00280504544185056,0.00280245933164113,0.00280602140461988,0.00280375721535673,0.002804085952846]',NULL);
INSERT INTO timing VALUES(14,'[1.99728122292326e-5,1.99645031904407e-5,2.00218390955613e-5,2.00191513249691e-5,2.00053320650736e-5,2.00170505581141e-5,2.00267064838664e-5,1.99936302080594e-5,1.99850486534135e-5,2.00138425358861e-5]',NULL);
INSERT INTO timing VALUES(15,'[0.000681382908904889,0.000681450268349406,0.0006810139026787,0.000680634962739205,0.000680363652312512,0.000680775808304249,0.000681872244902146,0.000679817637557802,0.000681666971933324,0.000681369731081258]',NULL);
INSERT INTO timing VALUES(16,'[2.00135816223683e-5,2.00058460748012e-5,1.99935535564137e-5,1.99671627181412e-5,2.00268581779674e-5,1.99982936167482e-5,2.00225651102998e-5,2.00029899579983e-5,2.00307276028509e-5,2.00212018094271e-5]',NULL);
INSERT INTO timing VALUES(17,'[0.0251683512115359,0.0251507927706354,0.0251406681879936,0.0251749891169138,0.0251931543552381,0.0251787615674653,0.0252010737017818,0.0251851638803447,0.0251359100224177,0.0251469091369592]',NULL);
INSERT INTO timing VALUES(18,'[0.0251756658444323,0.0251626029985585,0.0251860668588126,0.0251698643329747,0.0252018818298724,0.025173106447464,0.0251498171554257,0.0251435536032192,0.0251183920010642,0.0252006301306426]',NULL);
INSERT INTO timing VALUES(19,'[0.0251803989155969,0.0251767338854875,0.0252054383747035,0.0251902527835169,0.0252017647373832,0.0251758310035334,0.0251247522312775,0.0251765711278005,0.0251570737315929,0.025190179268428]',NULL);
INSERT INTO timing VALUES(20,'[0.00280976700616055,0.00280238073337959,0.00280811479362835,0.00280667799106983,0.00280879178145437,0.00280661027046172,0.00280678287092793,0.00280429271274757,0.00280588399322337,0.00280640072051155]',NULL);
INSERT INTO timing VALUES(21,'[0.025138692408883,0.0251438975360989,0.0251552143917036,0.0251899394227703,0.0251715948905035,0.0251822564214124,0.0252019601570277,0.0251712756693721,0.0251887428346661,0.0251345131846656]',NULL);
INSERT INTO timing VALUES(22,'[0.00202140490078953,0.00202472063388619,0.00202484147156428,0.00202604801860654,0.00202188519823375,0.00201888119712433,0.00202419717661711,0.00202080389109761,0.00202473143481964,0.00202331553501577]',NULL);
INSERT INTO timing VALUES(23,'[0.00288910850209735,0.00289457956520208,0.00289124218946633,0.00289482435094844,0.00288877267528003,0.00288724889022018,0.00288954295139757,0.00288706677505726,0.00288785170693532,0.00289085540835912]',NULL);
INSERT INTO timing VALUES(24,'[0.000680376512701754,0.000681785410372584,0.00068192367974987,0.000681419204420475,0.000681032729086179,0.00068092412323266,0.000680607634103593,0.000682098511784305,0.00068133036575276,0.000680797657663721]',NULL);
INSERT INTO timing VALUES(25,'[0.000680973298638136,0.000682014288868393,0.000681401647310322,0.000680903934459656,0.000681194502582143,0.000681262164800289,0.000680381168242571,0.000682065406656366,0.000681816658996224,0.000681386257830048]',NULL);
INSERT INTO timing VALUES(26,'[0.00280322432229794,0.00281099176791726,0.00280557298326554,0.00279943011518786,0.00280317572208478,0.00280249742664341,0.0028098093450469,0.00280348626766204,0.00281396692695573,0.00280270011416504]',NULL);
INSERT INTO timing VALUES(27,'[0.00280363021224156,0.00280954200676977,0.00280574061957031,0.00280679342497488,0.00280915568993471,0.00280720548684396,0.0028081524348084,0.00280621159602844,0.00280190218024504,0.00280812731446401]',NULL);
INSERT INTO timing VALUES(28,'[4.99599122347352e-6,5.00649709051011e-6,5.00576530114104e-6,4.99606641835918e-6,5.00146194690647e-6,4.98679407380383e-6,5.00867826196118e-6,5.00911327523153e-6,5.00724333691355e-6,5.00479225387209e-6]',NULL);
INSERT INTO timing VALUES(29,'[2.00036056341873e-5,2.0036452682669e-5,2.00337309495909e-5,2.0001851874278e-5,2.00186678459014e-5,2.00165686665103e-5,2.00085967950088e-5,2.00056699790487e-5,1.9989153542376e-5,1.99991764526798e-5]',NULL);
INSERT INTO timing VALUES(30,'[4.99896460534867e-6,4.99554239768496e-6,4.99929550182142e-6,4.99812392563856e-6,4.99550617894127e-6,5.0027120597972e-6,4.99379240133675e-6,4.98955414295388e-6,5.00460161765015e-6,4.9973300516839e-6]',NULL);
INSERT INTO timing VALUES(31,'[0.0251908093648899,0.0251321244233623,0.025165732501017,0.0251975992142506,0.0252081098317646,0.0251727851782143,0.0252109438682177,0.0251814169202855,0.0251419159150035,0.0251525851077019]',NULL);
INSERT INTO timing VALUES(32,'[0.0251869667676252,0.0251402375655239,0.025167840497543,0.0251313630360773,0.0252024234064787,0.0251653624593049,0.0251332948477766,0.0251569641518335,0.0252403112687685,0.0252179202395848]',NULL);
INSERT INTO timing VALUES(33,'[0.0251684623515149,0.0251825523219723,0.0251739940066796,0.0251676705270973,0.0251733188383024,0.0251964433190514,0.0251352113856977,0.0251609209664046,0.0251795072685697,0.0251834912759272]',NULL);
INSERT INTO timing VALUES(34,'[0.0251681537430631,0.0252119731121058,0.0251888532108793,0.0251763819004676,0.0251653133421005,0.0251167594035015,0.0252077990088952,0.0251660831824925,0.025120985701848,0.0251599690611827]',NULL);
INSERT INTO timing VALUES(35,'[0.0251537636372155,0.025220197257649,0.0251653052202663,0.0251355533425308,0.0251536411476543,0.0251635352092379,0.0251683384830022,0.0251426916862893,0.025126659310474,0.0252101124917083]',NULL);
INSERT INTO timing VALUES(36,'[0.00201997678345932,0.00202117734981473,0.00202666158973043,0.00202152411595668,0.00202035017213863,0.00202276812504073,0.0020290972487395,0.00202230237945695,0.00201997105466097,0.00202570839626621]',NULL);
INSERT INTO timing VALUES(37,'[0.0251861022542898,0.0251502668685817,0.0252228008245896,0.025181614909741,0.0251925986997199,0.0251933978700282,0.0251900804925394,0.0251424239681819,0.0252042187238343,0.0251795673500549]',NULL);
INSERT INTO timing VALUES(38,'[0.00202528256245616,0.00202418182709317,0.00202360939267719,0.0020241769595696,0.00202353085287069,0.00202180084961433,0.00202113252342558,0.00202404158349766,0.00202387457847061,0.00202442137294354]',NULL);
INSERT INTO timing VALUES(39,'[0.00068172802323076,0.000682291566963328,0.00068039163317625,0.000681551579299931,0.000682122062551886,0.000680465046136165,0.000680786523560313,0.000680806992812865,0.000681736515126377,0.000679296199766321]',NULL);
INSERT INTO timing VALUES(40,'[0.000681267504779368,0.000682400205644378,0.000681917097012781,0.000680680624875398,0.000680808789049677,0.000680901758415274,0.000680281377702104,0.000681604842398154,0.000680986587128022,0.000681171560128371]',NULL);
INSERT INTO timing VALUES(41,'[0.00201952807056889,0.00202424025019687,0.00202391495888423,0.00202776940674309,0.00202415491395708,0.00202789925122963,0.00202158853453231,0.00202542843100471,0.00202390706148142,0.0020248842899942]',NULL);
INSERT INTO timing VALUES(42,'[0.00280708794178568,0.00280549263680538,0.00280985052757122,0.00280126123295316,0.00280367807465126,0.00280424758592576,0.0028077476505609,0.00280817633309265,0.00280502685529042,0.00280638458093176]',NULL);
INSERT INTO timing VALUES(43,'[0.00280436594734417,0.00280394255959192,0.0028033602482889,0.00280679472055518,0.00280634425603195,0.00280324288141951,0.00280418715578456,0.0028045228069301,0.0028036026846148,0.00280865229010028]',NULL);
INSERT INTO timing VALUES(44,'[9.99897775064224e-6,9.98432935748015e-6,1.00042163934326e-5,9.99826203527383e-6,9.98919548856089e-6,9.98833371350048e-6,1.00097352538328e-5,9.99889571026454e-6,1.00020328063217e-5,1.00110615105657e-5]',NULL);
INSERT INTO timing VALUES(45,'[0.000681353276671185,0.000680754928565977,0.000681436912902561,0.000682186239753002,0.00068037682355952,0.000680611289820697,0.000681589587585535,0.000681111358011598,0.000680905437478771,0.000680791768063368]',NULL);
INSERT INTO timing VALUES(46,'[9.99347972477502e-6,1.00037546133421e-5,1.00006283195746e-5,9.99859504608593e-6,1.00034924137552e-5,1.00117241465278e-5,9.99550802195522e-6,9.98968852519024e-6,9.99431614507124e-6,1.00047416997721e-5]',NULL);
INSERT INTO timing VALUES(47,'[0.00280750895888811,0.00280240327623553,0.0028031301601112,0.00280756557509668,0.00280486632599901,0.00280637562485198,0.00280571152097253,0.00280450743930554,0.00280497275153748,0.00280212559646457]',NULL);
INSERT INTO timing VALUES(48,'[4.99097575310015e-6,4.99963183025124e-6,4.99602557095857e-6,4.99551463926239e-6,4.98980967707565e-6,5.00802781703935e-6,5.00132570345429e-6,4.99503459162171e-6,5.00440052550355e-6,5.00736051086178e-6]',NULL);
INSERT INTO timing VALUES(49,'[0.0251457281088111,0.0251954576241645,0.0252039022748143,0.0251971711499946,0.0251868741897054,0.0251615533014812,0.0251945210800486,0.0251464648222338,0.0251184877522163,0.0251805686113923]',NULL);
INSERT INTO timing VALUES(50,'[0.0252122459027915,0.0251859716002601,0.0251510556143273,0.0251521439310647,0.0251552543769182,0.0251457024732403,0.0252069515481958,0.0251733565582539,0.0251863952306937,0.0251868370848557]',NULL);
INSERT INTO timing VALUES(51,'[0.00202043751483364,0.00202309752446352,0.00202376233315263,0.00202231395200686,0.0020244436638173,0.00202331715048922,0.00202540719411597,0.00202172855626686,0.00202059479848596,0.0020247502547454]',NULL);
INSERT INTO timing VALUES(52,'[0.000680562283616129,0.000681149528777109,0.000681290323712164,0.000681830941939305,0.000679163285194253,0.000680505652529553,0.000680935728544431,0.00068112606590951,0.000680823208717952,0.000682451428590636]',NULL);
INSERT INTO timing VALUES(53,'[0.00280429969261822,0.00281137785172686,0.0027991382189799,0.00280401735060371,0.00280481462741142,0.00281086662802542,0.00280571895066266,0.00281159019012334,0.00280324736385066,0.00280165856703507]',NULL);
INSERT INTO timing VALUES(54,'[9.98720868220216e-6,9.98753375014613e-6,1.00047447527739e-5,9.99464912967368e-6,9.99484329894503e-6,9.98570061926059e-6,1.00096540269187e-5,1.000798818743e-5,1.00172279500204e-5,1.0004247784082e-5]',NULL);
INSERT INTO timing VALUES(56,'[0.00202581324185603,0.00202070460408737,0.00202137735003275,0.00202143918502295,0.00202018203333718,0.00202173067620945,0.00202378216139729,0.00202330605386375,0.0020250362764074,0.0020219951373663]',NULL);
INSERT INTO timing VALUES(57,'[0.00202244788974539,0.00202032631093514,0.00202197860802192,0.00202225116471649,0.0020240103342529,0.00201998148221564,0.00202247795241579,0.00202251701645456,0.00202039584474111,0.00202402743785067]',NULL);
INSERT INTO timing VALUES(58,'[0.00202238467789669,0.0020225716563412,0.00202449753978562,0.00202423329604312,0.00202152989400735,0.00202284030847855,0.0020210291537416,0.00201851681213297,0.00202272294357034,0.0020202099342929]',NULL);
INSERT INTO timing VALUES(59,'[0.00202029368207158,0.00201983920958304,0.00202174510990722,0.00202615186797777,0.00201922424248975,0.0020212478011952,0.00202359406818511,0.00202152336775394,0.00202161540394991,0.00202493909956254]',NULL);
INSERT INTO timing VALUES(60,'[0.00202515172700051,0.00202391787626539,0.00202563245483903,0.00202168700325572,0.00202303750031921,0.00202227810151356,0.0020261140135286,0.00202484586084285,0.00202588977596417,0.00202444926560823]',NULL);
INSERT INTO timing VALUES(61,'[0.00202293436235645,0.00202612879159678,0.00202292739611505,0.0020266807522067,0.00202495573275841,0.00202194315087163,0.00202250188629058,0.00202456492386955,0.00202463662849707,0.00202111150366091]',NULL);
INSERT INTO timing VALUES(62,'[0.00202657957276981,0.00202338750862491,0.00202133498196948,0.00202636781438498,0.00202064140965035,0.00202427231553833,0.00202246226845776,0.00202375323240386,0.00202473844534874,0.0020262340978662]',NULL);
INSERT INTO timing VALUES(63,'[0.00202265079956243,0.00202041269868912,0.00202255541275952,0.00202543719599005,0.0020225957473747,0.00202374051404114,0.00202245517654807,0.00202012582400695,0.00202548482148331,0.00202069702571561]',NULL);
INSERT INTO timing VALUES(64,'[0.00559978083239267,0.00560373925448283,0.00559880337345624,0.00560513531865788,0.00560699564820616,0.00560065977012913,0.00559352935966734,0.00561306514275839,0.00560194134511147,0.0056044318710499]',NULL);
INSERT INTO timing VALUES(65,'[0.00559853316085299,0.00559248648821366,0.00559942602075929,0.00561126571123126,0.00559957353553704,0.0056050177645507,0.00560349102204041,0.00560623272126225,0.0056087870781551,0.00561035421149232]',NULL);
INSERT INTO timing VALUES(66,'[0.002804888073898,0.0028068708177311,0.00280439847207329,0.00280757009576933,0.00280850192083886,0.00280532832719513,0.00280175675825969,0.00281154208497986,0.0028059702584584,0.00280721774415678]',NULL);
INSERT INTO timing VALUES(67,'[0.00280844253878308,0.00280635665044763,0.00280028625710135,0.00280547819693019,0.00280175192904269,0.00280434220215252,0.00280774944675289,0.00280537112276237,0.00280813134364001,0.00280891228712293]',NULL);
INSERT INTO timing VALUES(68,'[0.00280426312461399,0.0028012343917974,0.00280471035142122,0.0028106407632708,0.00280478424046317,0.00280751121380178,0.00280674647996894,0.00280811977647459,0.00280939923461763,0.00281018419991169]',NULL);
INSERT INTO timing VALUES(69,'[0.00280844253878308,0.00280635665044763,0.00280028625710135,0.00280547819693019,0.00280175192904269,0.00280434220215252,0.00280774944675289,0.00280537112276237,0.00280813134364001,0.00280891228712293]',NULL);
INSERT INTO timing VALUES(70,'[0.00561153185633474,0.0056051608349955,0.00559837225223341,0.00560425490423169,0.0056006641768752,0.00559531615135955,0.00560445998617953,0.00558647025328996,0.00560684255520311,0.00559218047925856]',NULL);
INSERT INTO timing VALUES(71,'[0.00559989308850993,0.00560954996381051,0.00560851422044806,0.00560293152065129,0.00560073169895294,0.00560087334539443,0.00561264461279882,0.0055996711582472,0.0056050884536757,0.00560388041800417]',NULL);
INSERT INTO timing VALUES(72,'[0.00280911924736242,0.0028084528877717,0.00281025523627123,0.00280221723843484,0.00281193348850171,0.00281335331708545,0.00280077884923694,0.00281196174476776,0.00280306434615008,0.00280361068032939]',NULL);
INSERT INTO timing VALUES(73,'[0.00280981368838901,0.00280668963741607,0.00280458923425384,0.0028059499151615,0.00280458570855882,0.0027975940498364,0.00280994083291334,0.00280747514070378,0.00280518230051844,0.00280301601728278]',NULL);
INSERT INTO timing VALUES(74,'[0.00280828559730184,0.00281239097247979,0.00280432418519442,0.00280322419784285,0.00280145585087627,0.00281044594461629,0.00280854602857352,0.00280854149382541,0.0028023864108583,0.00280684510227815]',NULL);
INSERT INTO timing VALUES(75,'[0.00280651533199015,0.00280741593306437,0.00280971259863704,0.00280559267803653,0.00280338026379461,0.00280397009796658,0.00280746544951121,0.00279869017084786,0.00280469534193557,0.00280724917065414]',NULL);
INSERT INTO timing VALUES(79,'[0.0111958353468114,0.0112041826499529,0.0111845538657538,0.0112138349396382,0.0112036394071773,0.0111871078692513,0.0112128915410955,0.0112069611409602,0.0112080272313414,0.011211821224688]',NULL);
INSERT INTO timing VALUES(80,'[0.0111958353468114,0.0112041826499529,0.0111845538657538,0.0112138349396382,0.0112036394071773,0.0111871078692513,0.0112128915410955,0.0112069611409602,0.0112080272313414,0.011211821224688]',NULL);
INSERT INTO timing VALUES(81,'[0.011203190581348,0.0111887401212966,0.0111954466884782,0.0111804017131499,0.0111984098033523,0.0111820491262885,0.0111980787273792,0.0111987878894359,0.0111958163917414,0.0111855616405497]',NULL);
INSERT INTO timing VALUES(82,'[0.011203190581348,0.0111887401212966,0.0111954466884782,0.0111804017131499,0.0111984098033523,0.0111820491262885,0.0111980787273792,0.0111987878894359,0.0111958163917414,0.0111855616405497]',NULL);
INSERT INTO timing VALUES(83,'[0.011199402294457,0.0111974276482097,0.0112076675195267,0.0112096425406234,0.0111926179551043,0.0111988135320543,0.0112149412607745,0.0111850742503326,0.0111975507835518,0.0111672648793467]',NULL);
INSERT INTO timing VALUES(84,'[0.011199402294457,0.0111974276482097,0.0112076675195267,0.0112096425406234,0.0111926179551043,0.0111988135320543,0.0112149412607745,0.0111850742503326,0.0111975507835518,0.0111672648793467]',NULL);
INSERT INTO timing VALUES(85,'[0.00140605440430331,0.00140695803139153,0.00140922040348192,0.00140936477304999,0.00140976308123217,0.00140738398031603,0.0014087519979452,0.0014090365870695,0.00140868559697978,0.00140976222490178]',NULL);
INSERT INTO timing VALUES(86,'[0.00140843671214023,0.00140681353419222,0.00140705770847172,0.00141117473552786,0.00140800010313678,0.00140878060937209,0.00140629516500418,0.00140756532835633,0.00141006048837717,0.00140850782285053]',NULL);
INSERT INTO timing VALUES(87,'[0.000708019933750646,0.000708474955966841,0.000709614175425674,0.000709686872848836,0.000709887441284806,0.000708689442922952,0.000709378309405083,0.000709521614509292,0.000709344873140459,0.000709887010078883]',NULL);
INSERT INTO timing VALUES(88,'[0.000708039866933515,0.000710275594931943,0.000708111000668396,0.000709784258180993,0.000710688286748017,0.000709522697678048,0.000708230858962721,0.000708239819087194,0.000709021210479372,0.000709192165283502]',NULL);
INSERT INTO timing VALUES(89,'[0.000709219546960284,0.000708402194274855,0.000708525148448369,0.000710598281048797,0.000708999692112029,0.000709392716714294,0.000708141169013637,0.000708780760888379,0.000710037200914632,0.00070925535482109]',NULL);
INSERT INTO timing VALUES(90,'[0.000708039866933515,0.000710275594931943,0.000708111000668396,0.000709784258180993,0.000710688286748017,0.000709522697678048,0.000708230858962721,0.000708239819087194,0.000709021210479372,0.000709192165283502]',NULL);
INSERT INTO timing VALUES(91,'[0.0251792541662113,0.0251497191304523,0.0252056726982088,0.025133407296194,0.0251418770563007,0.0252239061009604,0.0252227965740811,0.0251412128236359,0.0251386235316905,0.0251597905315913]',NULL);
INSERT INTO timing VALUES(92,'[1.01977104207312e-5,1.0164969705173e-5,1.01677112749011e-5,1.01916936644403e-5,1.0165689365785e-5,1.01815081421093e-5,1.0171985807701e-5,1.0167025638595e-5,1.01825500083153e-5,1.01692776631483e-5]',NULL);
INSERT INTO timing VALUES(93,'[5.35935624545428e-5,5.36766967471028e-5,5.36651512420364e-5,5.36732966634595e-5,5.36570687323377e-5,5.35925166520807e-5,5.36722952857963e-5,5.37363961382615e-5,5.37150477669034e-5,5.37387981597509e-5]',NULL);
INSERT INTO timing VALUES(94,'[0.00700689546424803,0.00699774767170991,0.0070086542867914,0.00699653365571202,0.00698240973968558,0.00700381172372239,0.00699089917655942,0.00700042516734057,0.00700295537995516,0.00700298864650155]',NULL);
INSERT INTO timing VALUES(95,'[9.97882169040496e-6,1.00012290861533e-5,9.98840186976825e-6,9.99680960258768e-6,1.0022496184221e-5,9.98386874844659e-6,9.98848538707533e-6,1.00158022036686e-5,9.9955963746503e-6,9.99335837456461e-6]',NULL);
INSERT INTO timing VALUES(96,'[1.99797824888542e-5,2.00189356987321e-5,2.00081472956712e-5,1.99752626666714e-5,1.99854359888758e-5,2.00066495444342e-5,1.99800998836881e-5,1.99637152600748e-5,2.00120209992524e-5,2.00169440810581e-5]',NULL);
INSERT INTO timing VALUES(98,'[0.000113631920732623,0.000113396165058039,0.000113410314220873,0.00011346471568584,0.000113670733507542,0.000113401465394197,0.000113743623936275,0.000113464517942117,0.000113646790365827,0.000113513131767264]',NULL);
INSERT INTO timing VALUES(99,'[2.31137782696962e-5,2.31041052263165e-5,2.30895328165967e-5,2.31189916984065e-5,2.31175144268243e-5,2.31174307212091e-5,2.30665983930749e-5,2.31390921460369e-5,2.31084334825054e-5,2.30892311243422e-5]',NULL);
INSERT INTO timing VALUES(100,'[0.000151742060908934,0.000151565460480524,0.000151566889347114,0.000151617853073339,0.000151864337851418,0.000151787971723078,0.000152037650003609,0.000151593225554867,0.000151737953746624,0.000151978090491047]',NULL);
INSERT INTO timing VALUES(101,'[3.09731154616521e-5,3.09325358566175e-5,3.0967411097003e-5,3.09001672616427e-5,3.10280464417482e-5,3.09668146156781e-5,3.09439919284215e-5,3.09714750812766e-5,3.10337956806111e-5,3.09577231719807e-5]',NULL);
INSERT INTO timing VALUES(102,'[0.000681382908904889,0.000681450268349406,0.0006810139026787,0.000680634962739205,0.000680363652312512,0.000680775808304249,0.000681872244902146,0.000679817637557802,0.000681666971933324,0.000681369731081258]',NULL);
INSERT INTO timing VALUES(103,'[8.32831277368483e-5,8.32726803671392e-5,8.32143269542768e-5,8.3456909498199e-5,8.33653386905055e-5,8.34207261686971e-5,8.33921193807188e-5,8.33320831435714e-5,8.3426691819784e-5,8.34228782485051e-5]',NULL);
INSERT INTO timing VALUES(104,'[8.34492400630635e-5,8.33906612136347e-5,8.34165519385355e-5,8.32995492543049e-5,8.36233012212055e-5,8.34130993587064e-5,8.34694972393491e-5,8.34345062331885e-5,8.33456923349183e-5,8.34284986511776e-5]',NULL);
INSERT INTO timing VALUES(105,'[0.00140781105123216,0.00141045612327531,0.00140744413611798,0.00140908944685152,0.00140735880611493,0.00140603285241369,0.00141020444812272,0.00140615123626588,0.00140979815059358,0.00140813962928839]',NULL);
INSERT INTO timing VALUES(106,'[0.00140840779979947,0.00140975202928567,0.00140521784122962,0.00140692744662612,0.00140916152180661,0.00140562000327828,0.00140792396309186,0.00140870761574283,0.00140706000747671,0.00140668385442317]',NULL);
INSERT INTO timing VALUES(107,'[0.0171565394061258,0.0171993676689613,0.0171702604937394,0.0171911357649349,0.0172007316815442,0.0172173913553824,0.0171764021623668,0.0172170624233365,0.017199732066348,0.017201854943095]',NULL);
INSERT INTO timing VALUES(108,'[3.09731154616521e-5,3.09325358566175e-5,3.0967411097003e-5,3.09001672616427e-5,3.10280464417482e-5,3.09668146156781e-5,3.09439919284215e-5,3.09714750812766e-5,3.10337956806111e-5,3.09577231719807e-5]',NULL);
INSERT INTO timing VALUES(109,'[0.0251792541662113,0.0251497191304523,0.0252056726982088,0.025133407296194,0.0251418770563007,0.0252239061009604,0.0252227965740811,0.0251412128236359,0.0251386235316905,0.0251597905315913]',NULL);
INSERT INTO timing VALUES(110,'[0.000345179295981032,0.000346255277701727,0.000345241190073222,0.000345737259889068,0.000346148425163289,0.000345837667870372,0.000345765463544444,0.000345646522869428,0.000345351989361823,0.000346185766851871]',NULL);
INSERT INTO timing VALUES(111,'[0.000708843848696287,0.000709633562016866,0.000708516189703749,0.000708950718733844,0.000708449829565989,0.000710427176585887,0.000707586031940235,0.000710660065078962,0.000709440420586718,0.000709391614532942]',NULL);
INSERT INTO timing VALUES(112,'[0.00280976700616055,0.00280238073337959,0.00280811479362835,0.00280667799106983,0.00280879178145437,0.00280661027046172,0.00280678287092793,0.00280429271274757,0.00280588399322337,0.00280640072051155]',NULL);
INSERT INTO timing VALUES(113,'[0.000708955798503094,0.000708958823602131,0.00071047898357674,0.000708417064043551,0.000708552467951126,0.000708130104110858,0.000708113890122884,0.000708966683688855,0.000710006924618999,0.000708843787753815]',NULL);
INSERT INTO timing VALUES(114,'[0.00280750895888811,0.00280240327623553,0.0028031301601112,0.00280756557509668,0.00280486632599901,0.00280637562485198,0.00280571152097253,0.00280450743930554,0.00280497275153748,0.00280212559646457]',NULL);
INSERT INTO timing VALUES(115,'[0.00140747705878159,0.00140900506554401,0.00140761354802812,0.00140715183516698,0.00140645030407359,0.00141088559734236,0.00140965369714202,0.00140911845442545,0.00140875716833179,0.00141043954554611]',NULL);
INSERT INTO timing VALUES(116,'[0.00140844182411387,0.00140889118590516,0.00140972613493264,0.0014084872865448,0.00140775392614264,0.001409463697259,0.00140982660973796,0.00141066775435409,0.00140805360241234,0.00140670089439744]',NULL);
INSERT INTO timing VALUES(117,'[0.00140742486579135,0.00140860720970482,0.00140810727938397,0.00140835342743249,0.00140850166178306,0.00140804549785622,0.00140937211764479,0.00140776079042425,0.00140859197010869,0.00140998633670619]',NULL);
INSERT INTO timing VALUES(118,'[0.00141038009937119,0.00140868240224197,0.0014087455991524,0.00140765598723702,0.00140733466259146,0.00140800877903904,0.00141091019867487,0.00140638104562602,0.00140646408590862,0.00140907827441879]',NULL);
INSERT INTO timing VALUES(119,'[0.00141090432314802,0.00141071763903112,0.00140557449071185,0.00140898623127051,0.00140733082507285,0.00140918974607985,0.00140776061661132,0.00140964405464943,0.00140613311494785,0.00140800027925585]',NULL);
INSERT INTO timing VALUES(120,'[0.00140641888469688,0.00140730156857997,0.001409605153932,0.00141000021596776,0.00140724311452408,0.00140581993907726,0.00140597850499212,0.00140890718090792,0.00140627813790884,0.00140984162974816]',NULL);
INSERT INTO timing VALUES(123,'[0.00070969560320845,0.000709175287969794,0.000708415907586211,0.000710138104999542,0.000710913434134802,0.000709393982962559,0.000709527576712038,0.000708207119150332,0.000709764366881087,0.000710054668039084]',NULL);
INSERT INTO timing VALUES(124,'[0.000708843848696287,0.000709633562016866,0.000708516189703749,0.000708950718733844,0.000708449829565989,0.000710427176585887,0.000707586031940235,0.000710660065078962,0.000709440420586718,0.000709391614532942]',NULL);
INSERT INTO timing VALUES(125,'[0.00280798450244949,0.00280185658216597,0.00280551882760248,0.00280653006839799,0.00280511404653265,0.00280504544185056,0.00280245933164113,0.00280602140461988,0.00280375721535673,0.002804085952846]',NULL);
INSERT INTO timing VALUES(126,'[0.00280976700616055,0.00280238073337959,0.00280811479362835,0.00280667799106983,0.00280879178145437,0.00280661027046172,0.00280678287092793,0.00280429271274757,0.00280588399322337,0.00280640072051155]',NULL);
INSERT INTO timing VALUES(127,'[0.000708736312666269,0.000709505741817367,0.000708805041946583,0.000708572546028675,0.000708219289428683,0.000710452685260814,0.000709832360829866,0.000709562838888488,0.000709380912957804,0.000710228075485924]',NULL);
INSERT INTO timing VALUES(128,'[0.000709507382179706,0.000709487204611342,0.000708858842923892,0.000709494814026897,0.000708768617051405,0.000709734123283609,0.000708292828366039,0.000708114685599329,0.000708867242016162,0.000709617402725536]',NULL);
INSERT INTO timing VALUES(129,'[0.000708710030840062,0.00070930540115911,0.0007090536608057,0.000709177608872346,0.000709252252410137,0.000709022550662986,0.000709690571226019,0.000708879185984846,0.000709297727247055,0.000709999861775393]',NULL);
INSERT INTO timing VALUES(130,'[0.000709162354421096,0.000709346563289084,0.000709876611275027,0.000708842813789771,0.000708642147659219,0.000708182656998521,0.000708933226336819,0.000709188946669385,0.000709853711054176,0.000708777410913082]',NULL);
INSERT INTO timing VALUES(131,'[0.000710462114656747,0.00071036810970525,0.000707778272838954,0.000709496257802357,0.000708662676553432,0.000709598737863857,0.00070887909846119,0.000709827505344229,0.000708059568565035,0.000708999780796943]',NULL);
INSERT INTO timing VALUES(132,'[0.000709245987315494,0.000709456167268389,0.000710378824033232,0.000709158165704845,0.000708660583612251,0.000709501235639501,0.000708151429894368,0.000708866951935676,0.000708867888893039,0.000710132905048447]',NULL);
INSERT INTO timing VALUES(133,'[0.00280410440609679,0.00280602019033294,0.0028036938869253,0.00280756777016381,0.00280781334840385,0.00280577858267834,0.00280596855329078,0.00280116103514094,0.00280802963750449,0.00280573704691682]',NULL);
INSERT INTO timing VALUES(135,'[0.00280976700616055,0.00280238073337959,0.00280811479362835,0.00280667799106983,0.00280879178145437,0.00280661027046172,0.00280678287092793,0.00280429271274757,0.00280588399322337,0.00280640072051155]',NULL);
INSERT INTO timing VALUES(136,'[0.00280976700616055,0.00280238073337959,0.00280811479362835,0.00280667799106983,0.00280879178145437,0.00280661027046172,0.00280678287092793,0.00280429271274757,0.00280588399322337,0.00280640072051155]',NULL);
INSERT INTO timing VALUES(137,'[0.0209827118051761,0.0209580992753769,0.0210047272485074,0.0209445060801616,0.0209515642135839,0.0210199217508003,0.0210189971450676,0.0209510106863633,0.0209488529430755,0.0209664921096594]',NULL);
INSERT INTO timing VALUES(138,'[0.0209912456411403,0.0209898805735008,0.0209681421326746,0.0210101433867117,0.020977880991782,0.0210055465365882,0.0209672141942321,0.0209829856940599,0.0209609519991103,0.0209705718208196]',NULL);
INSERT INTO timing VALUES(139,'[0.00168586890636587,0.00168736843638842,0.00168465767574372,0.00168337304569383,0.0016814753331001,0.00168454147129983,0.00168546869253501,0.00168584394237038,0.00168468230627892,0.00168681697952735]',NULL);
INSERT INTO timing VALUES(140,'[0.000567819090754074,0.000567875223624505,0.000567511585565583,0.000567195802282671,0.000566969710260427,0.000567313173586874,0.000568226870751788,0.000566514697964835,0.000568055809944436,0.000567808109234382]',NULL);
INSERT INTO timing VALUES(141,'[0.00234147250513379,0.00233531727781632,0.00234009566135696,0.00233889832589153,0.00234065981787864,0.00233884189205143,0.00233898572577328,0.00233691059395631,0.00233823666101948,0.00233866726709296]',NULL);
INSERT INTO timing VALUES(142,'[8.33483568091137e-6,8.3485219511121e-6,8.34738789566289e-6,8.33410494761585e-6,8.34111160245893e-6,8.34023694437929e-6,8.33691533125368e-6,8.33569582460364e-6,8.32881397598999e-6,8.33299018861659e-6]',NULL);
INSERT INTO timing VALUES(143,'[0.0209827118051761,0.0209580992753769,0.0210047272485074,0.0209445060801616,0.0209515642135839,0.0210199217508003,0.0210189971450676,0.0209510106863633,0.0209488529430755,0.0209664921096594]',NULL);
INSERT INTO timing VALUES(144,'[0.0209912456411403,0.0209898805735008,0.0209681421326746,0.0210101433867117,0.020977880991782,0.0210055465365882,0.0209672141942321,0.0209829856940599,0.0209609519991103,0.0209705718208196]',NULL);
INSERT INTO timing VALUES(145,'[0.00168586890636587,0.00168736843638842,0.00168465767574372,0.00168337304569383,0.0016814753331001,0.00168454147129983,0.00168546869253501,0.00168584394237038,0.00168468230627892,0.00168681697952735]',NULL);
INSERT INTO timing VALUES(146,'[0.000567819090754074,0.000567875223624505,0.000567511585565583,0.000567195802282671,0.000566969710260427,0.000567313173586874,0.000568226870751788,0.000566514697964835,0.000568055809944436,0.000567808109234382]',NULL);
INSERT INTO timing VALUES(147,'[0.00234147250513379,0.00233531727781632,0.00234009566135696,0.00233889832589153,0.00234065981787864,0.00233884189205143,0.00233898572577328,0.00233691059395631,0.00233823666101948,0.00233866726709296]',NULL);
INSERT INTO timing VALUES(148,'[8.33483568091137e-6,8.3485219511121e-6,8.34738789566289e-6,8.33410494761585e-6,8.34111160245893e-6,8.34023694437929e-6,8.33691533125368e-6,8.33569582460364e-6,8.32881397598999e-6,8.33299018861659e-6]',NULL);
INSERT INTO timing VALUES(149,'[0.0209827118051761,0.0209580992753769,0.0210047272485074,0.0209445060801616,0.0209515642135839,0.0210199217508003,0.0210189971450676,0.0209510106863633,0.0209488529430755,0.0209664921096594]',NULL);
INSERT INTO timing VALUES(150,'[0.0209912456411403,0.0209898805735008,0.0209681421326746,0.0210101433867117,0.020977880991782,0.0210055465365882,0.0209672141942321,0.0209829856940599,0.0209609519991103,0.0209705718208196]',NULL);
INSERT INTO timing VALUES(151,'[0.00168586890636587,0.00168736843638842,0.00168465767574372,0.00168337304569383,0.0016814753331001,0.00168454147129983,0.00168546869253501,0.00168584394237038,0.00168468230627892,0.00168681697952735]',NULL);
INSERT INTO timing VALUES(152,'[0.000567819090754074,0.000567875223624505,0.000567511585565583,0.000567195802282671,0.000566969710260427,0.000567313173586874,0.000568226870751788,0.000566514697964835,0.000568055809944436,0.000567808109234382]',NULL);
INSERT INTO timing VALUES(153,'[0.00234147250513379,0.00233531727781632,0.00234009566135696,0.00233889832589153,0.00234065981787864,0.00233884189205143,0.00233898572577328,0.00233691059395631,0.00233823666101948,0.00233866726709296]',NULL);
INSERT INTO timing VALUES(154,'[8.33483568091137e-6,8.3485219511121e-6,8.34738789566289e-6,8.33410494761585e-6,8.34111160245893e-6,8.34023694437929e-6,8.33691533125368e-6,8.33569582460364e-6,8.32881397598999e-6,8.33299018861659e-6]',NULL);
INSERT INTO timing VALUES(155,'[1.34881597222188e-5,4.56741425122096e-6,8.39898943237062e-6,6.46268055556026e-6,6.02767934782488e-6,7.11745652173921e-6,8.07638707729525e-6,9.7680093598987e-6,1.45772101449393e-5,1.34279571255933e-5,1.06052050120817e-5,1.35385809178798e-5,8.54426600242945e-6,1.10185072463778e-5,9.18011594201813e-6,9.82840881642244e-6,8.17684722221519e-6,4.20807487923021e-6,1.74071648550677e-5,2.03952717391252e-5,7.11092512078183e-6,1.48033526570116e-5,9.8820785024104e-6,7.72192210144832e-6,7.81307518116494e-6,7.80769595410437e-6,8.61437047101288e-6,2.41212862318398e-6,7.72924577295117e-6,7.36233484299688e-6,5.0445827294776e-6,6.77461533817419e-6,5.29704770531198e-6,5.64034842993707e-6,5.87997161836343e-6,6.60207910629392e-6,8.4023913043485e-6,5.21149154590744e-6,7.98485567634171e-6,4.76151932367632e-6,8.64472041062643e-6,1.07716092995068e-5,8.63578230675265e-6,1.58946268115953e-5,1.19971470410742e-5,1.19882720410672e-5,1.42175081521832e-5,1.00740232487813e-5,8.45296195652964e-6,4.88657578502591e-6,7.98400603865246e-6,8.59827475844978e-6,7.69201630435249e-6,9.87460960144731e-6,8.74910628020209e-6,1.32741141304386e-5,6.4943731884047e-6,1.08220721618401e-5,6.70384571256628e-6,5.28309903381233e-6,7.15381189612811e-6,1.23791859903424e-5,9.85629740337271e-6,8.9596884058007e-6,6.0859544082135e-6,8.16194595411384e-6,3.53014251207633e-6,4.53353502414502e-6,1.03199221014429e-5,9.02158303140156e-6,6.62872644927989e-6,9.33695863526874e-6,6.0930211352603e-6,1.15286416062789e-5,1.02341968599159e-5,5.62997373188097e-6,9.05775694443458e-6,7.34753170290688e-6,8.30819625603968e-6,1.3080138888884e-5,1.05090745772917e-5,9.42829951690537e-6,1.32031298309225e-5]','[{"seconds":0.0122702829999639,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":0.14563571399998,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":0.276429266999969,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":0.407861439999976,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":0.53796147099996,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":0.685409332000006,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":0.816257846999974,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":0.946384476999981,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":1.07648943499998,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":1.21012679,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":1.341335872,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":1.47142992299996,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":1.605200142,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":1.73868072400001,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":1.86878285799997,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":1.99888954799997,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":2.12898552299998,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":2.26628458899995,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":2.39642574099997,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0},{"seconds":2.52654509999996,"sm_clock_mhz":1800.0,"celsius":50.0,"watts":0.0}]');
INSERT INTO timing VALUES(156,'[8.43241512046007e-6,1.64312007753988e-5,1.50748631957849e-5,1.33613159789469e-5,1.11975746330633e-5,4.49398172252051e-6,7.48630739407183e-6,8.62281362504626e-6,1.3356867349768e-5,1.3045387427312e-5,9.8759678759301e-6,1.37907197452136e-5,6.73554998616137e-6,1.58616892827447e-5,6.34998033785115e-6,7.61815425088938e-6,9.3366657435665e-6,2.10146679590119e-5,1.48748842425885e-5,1.26605718637492e-5,5.24943035170574e-6,1.0239768762115e-5,1.04575034616354e-5,7.91002575464149e-6,1.00014214898947e-5,6.84480144005502e-6,7.72920022154419e-6,6.83923788423177e-6,6.640994738289e-6,6.93186541123632e-6,1.04299437828881e-5,6.80086707283409e-6,5.54650263085194e-6,7.07251232345697e-6,6.58956134034279e-6,7.78696676820819e-6,6.78527499307557e-6,5.50514760455242e-6,1.02312736084195e-5,8.38174162282626e-6,5.68749321517171e-6,6.85717391303992e-6,4.5214292439761e-6,5.87959872611508e-6,6.45102797009473e-6,4.27062946551969e-6,5.96999086125749e-6,3.96067765161155e-6,3.87457047908865e-6,3.29436887288765e-6,4.05258958736302e-6,7.58475353086434e-6,6.96717972860963e-6,7.65816643588848e-6,1.15110794793732e-5,1.1337090002762e-5,8.85597563001964e-6,1.10512007754202e-5,6.4725832179335e-6,1.13819019662076e-5,9.09204541677931e-6,9.4947687621112e-6,7.3725851564539e-6,7.32246607588756e-6,8.92651536970318e-6,3.847463029628e-6,6.10396178343151e-6,9.70001467737774e-6,9.01690445859874e-6,6.06392439767164e-6,7.44237884241593e-6,9.28022348379318e-6,4.55466352810785e-6,9.35425256162344e-6,1.27161935751861e-5,2.83853392411732e-6,7.35765577402167e-6,8.98081113264595e-6,1.16221503738601e-5]','[{"seconds":0.00583167000002049,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":0.136147992000019,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":0.267149825000047,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":0.397265539000045,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":0.527548062000051,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":0.658141767000018,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":0.792156735000049,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":0.922265288000006,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":1.05577387200003,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":1.187928881,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":1.31947385300003,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":1.45106992000001,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":1.58280548500005,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":1.71630511500001,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":1.846578604,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":1.97677486800001,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":2.10688381200004,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":2.23822847500003,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":2.36886530500004,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0},{"seconds":2.49905765300002,"sm_clock_mhz":1800.0,"celsius":51.0,"watts":0.0}]');
CREATE TABLE metric (
    result INTEGER NOT NULL REFERENCES result,
    name   TEXT NOT NULL,
    value  REAL NOT NULL,
    unit   TEXT NOT NULL,
    PRIMARY KEY (result, name)
) WITHOUT ROWID;
INSERT INTO metric VALUES(1,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(1,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(1,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(1,'process',31234.0,'');
INSERT INTO metric VALUES(1,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(1,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(2,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(2,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(2,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(2,'process',31234.0,'');
INSERT INTO metric VALUES(2,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(2,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(3,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(3,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(3,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(3,'process',31237.0,'');
INSERT INTO metric VALUES(3,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(3,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(4,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(4,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(4,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(4,'process',31235.0,'');
INSERT INTO metric VALUES(4,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(4,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(5,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(5,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(5,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(5,'process',31237.0,'');
INSERT INTO metric VALUES(5,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(5,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(6,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(6,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(6,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(6,'process',31235.0,'');
INSERT INTO metric VALUES(6,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(6,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(7,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(7,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(7,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(7,'process',31237.0,'');
INSERT INTO metric VALUES(7,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(7,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(8,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(8,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(8,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(8,'process',31235.0,'');
INSERT INTO metric VALUES(8,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(8,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(10,'build_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(10,'cpu_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(10,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(10,'process',31235.0,'');
INSERT INTO metric VALUES(10,'setup_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(10,'wall_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(11,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(11,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(11,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(11,'process',31234.0,'');
INSERT INTO metric VALUES(11,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(11,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(12,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(12,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(12,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(12,'process',31238.0,'');
INSERT INTO metric VALUES(12,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(12,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(13,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(13,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(13,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(13,'process',31235.0,'');
INSERT INTO metric VALUES(13,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(13,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(14,'build_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(14,'cpu_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(14,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(14,'process',31238.0,'');
INSERT INTO metric VALUES(14,'setup_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(14,'wall_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(15,'build_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(15,'cpu_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(15,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(15,'process',31234.0,'');
INSERT INTO metric VALUES(15,'setup_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(15,'wall_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(16,'build_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(16,'cpu_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(16,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(16,'process',31235.0,'');
INSERT INTO metric VALUES(16,'setup_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(16,'wall_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(17,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(17,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(17,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(17,'process',31243.0,'');
INSERT INTO metric VALUES(17,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(17,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(18,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(18,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(18,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(18,'process',31244.0,'');
INSERT INTO metric VALUES(18,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(18,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(19,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(19,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(19,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(19,'process',31243.0,'');
INSERT INTO metric VALUES(19,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(19,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(20,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(20,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(20,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(20,'process',31234.0,'');
INSERT INTO metric VALUES(20,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(20,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(21,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(21,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(21,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(21,'process',31244.0,'');
INSERT INTO metric VALUES(21,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(21,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(22,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(22,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(22,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(22,'process',31243.0,'');
INSERT INTO metric VALUES(22,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(22,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(23,'build_seconds',0.0028903798857142898835,'s');
INSERT INTO metric VALUES(23,'cpu_seconds',0.0028903798857142898835,'s');
INSERT INTO metric VALUES(23,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(23,'process',31244.0,'');
INSERT INTO metric VALUES(23,'setup_seconds',0.0028903798857142898835,'s');
INSERT INTO metric VALUES(23,'wall_seconds',0.0028903798857142898835,'s');
INSERT INTO metric VALUES(24,'build_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(24,'cpu_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(24,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(24,'process',31243.0,'');
INSERT INTO metric VALUES(24,'setup_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(24,'wall_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(25,'build_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(25,'cpu_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(25,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(25,'process',31244.0,'');
INSERT INTO metric VALUES(25,'setup_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(25,'wall_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(26,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(26,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(26,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(26,'process',31243.0,'');
INSERT INTO metric VALUES(26,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(26,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(27,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(27,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(27,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(27,'process',31244.0,'');
INSERT INTO metric VALUES(27,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(27,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(28,'build_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(28,'cpu_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(28,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(28,'process',31243.0,'');
INSERT INTO metric VALUES(28,'setup_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(28,'wall_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(29,'build_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(29,'cpu_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(29,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(29,'process',31234.0,'');
INSERT INTO metric VALUES(29,'setup_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(29,'wall_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(30,'build_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(30,'cpu_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(30,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(30,'process',31244.0,'');
INSERT INTO metric VALUES(30,'setup_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(30,'wall_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(31,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(31,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(31,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(31,'process',31249.0,'');
INSERT INTO metric VALUES(31,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(31,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(32,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(32,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(32,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(32,'process',31250.0,'');
INSERT INTO metric VALUES(32,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(32,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(33,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(33,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(33,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(33,'process',31251.0,'');
INSERT INTO metric VALUES(33,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(33,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(34,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(34,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(34,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(34,'process',31249.0,'');
INSERT INTO metric VALUES(34,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(34,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(35,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(35,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(35,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(35,'process',31251.0,'');
INSERT INTO metric VALUES(35,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(35,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(36,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(36,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(36,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(36,'process',31249.0,'');
INSERT INTO metric VALUES(36,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(36,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(37,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(37,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(37,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(37,'process',31250.0,'');
INSERT INTO metric VALUES(37,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(37,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(38,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(38,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(38,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(38,'process',31251.0,'');
INSERT INTO metric VALUES(38,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(38,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(39,'build_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(39,'cpu_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(39,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(39,'process',31249.0,'');
INSERT INTO metric VALUES(39,'setup_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(39,'wall_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(40,'build_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(40,'cpu_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(40,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(40,'process',31251.0,'');
INSERT INTO metric VALUES(40,'setup_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(40,'wall_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(41,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(41,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(41,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(41,'process',31250.0,'');
INSERT INTO metric VALUES(41,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(41,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(42,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(42,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(42,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(42,'process',31249.0,'');
INSERT INTO metric VALUES(42,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(42,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(43,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(43,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(43,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(43,'process',31251.0,'');
INSERT INTO metric VALUES(43,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(43,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(44,'build_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(44,'cpu_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(44,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(44,'process',31249.0,'');
INSERT INTO metric VALUES(44,'setup_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(44,'wall_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(45,'build_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(45,'cpu_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(45,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(45,'process',31250.0,'');
INSERT INTO metric VALUES(45,'setup_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(45,'wall_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(46,'build_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(46,'cpu_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(46,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(46,'process',31251.0,'');
INSERT INTO metric VALUES(46,'setup_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(46,'wall_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(47,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(47,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(47,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(47,'process',31250.0,'');
INSERT INTO metric VALUES(47,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(47,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(48,'build_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(48,'cpu_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(48,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(48,'process',31250.0,'');
INSERT INTO metric VALUES(48,'setup_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(48,'wall_seconds',5.0000000000000004085e-06,'s');
INSERT INTO metric VALUES(49,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(49,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(49,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(49,'process',31255.0,'');
INSERT INTO metric VALUES(49,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(49,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(50,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(50,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(50,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(50,'process',31255.0,'');
INSERT INTO metric VALUES(50,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(50,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(51,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(51,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(51,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(51,'process',31255.0,'');
INSERT INTO metric VALUES(51,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(51,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(52,'build_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(52,'cpu_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(52,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(52,'process',31255.0,'');
INSERT INTO metric VALUES(52,'setup_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(52,'wall_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(53,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(53,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(53,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(53,'process',31255.0,'');
INSERT INTO metric VALUES(53,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(53,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(54,'build_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(54,'cpu_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(54,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(54,'process',31255.0,'');
INSERT INTO metric VALUES(54,'setup_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(54,'wall_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(56,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(56,'burst_rate',1.0,'');
INSERT INTO metric VALUES(56,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(56,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(56,'process',31487.0,'');
INSERT INTO metric VALUES(56,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(56,'sustained_rate',1.0,'');
INSERT INTO metric VALUES(56,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(57,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(57,'burst_rate',1.0,'');
INSERT INTO metric VALUES(57,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(57,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(57,'process',31489.0,'');
INSERT INTO metric VALUES(57,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(57,'sustained_rate',1.0,'');
INSERT INTO metric VALUES(57,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(58,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(58,'burst_rate',1.0,'');
INSERT INTO metric VALUES(58,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(58,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(58,'process',31491.0,'');
INSERT INTO metric VALUES(58,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(58,'sustained_rate',1.0,'');
INSERT INTO metric VALUES(58,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(59,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(59,'burst_rate',1.0,'');
INSERT INTO metric VALUES(59,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(59,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(59,'process',31490.0,'');
INSERT INTO metric VALUES(59,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(59,'sustained_rate',1.0,'');
INSERT INTO metric VALUES(59,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(60,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(60,'burst_rate',1.0,'');
INSERT INTO metric VALUES(60,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(60,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(60,'process',31492.0,'');
INSERT INTO metric VALUES(60,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(60,'sustained_rate',1.0,'');
INSERT INTO metric VALUES(60,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(61,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(61,'burst_rate',1.0,'');
INSERT INTO metric VALUES(61,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(61,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(61,'process',31488.0,'');
INSERT INTO metric VALUES(61,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(61,'sustained_rate',1.0,'');
INSERT INTO metric VALUES(61,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(62,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(62,'burst_rate',1.0,'');
INSERT INTO metric VALUES(62,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(62,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(62,'process',31493.0,'');
INSERT INTO metric VALUES(62,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(62,'sustained_rate',1.0,'');
INSERT INTO metric VALUES(62,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(63,'build_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(63,'burst_rate',1.0,'');
INSERT INTO metric VALUES(63,'cpu_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(63,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(63,'process',31495.0,'');
INSERT INTO metric VALUES(63,'setup_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(63,'sustained_rate',1.0,'');
INSERT INTO metric VALUES(63,'wall_seconds',0.0020232659200000000128,'s');
INSERT INTO metric VALUES(64,'build_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(64,'cpu_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(64,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(64,'process',31587.0,'');
INSERT INTO metric VALUES(64,'setup_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(64,'wall_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(65,'build_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(65,'cpu_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(65,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(65,'process',31588.0,'');
INSERT INTO metric VALUES(65,'setup_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(65,'wall_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(66,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(66,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(66,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(66,'process',31587.0,'');
INSERT INTO metric VALUES(66,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(66,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(67,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(67,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(67,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(67,'process',31592.0,'');
INSERT INTO metric VALUES(67,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(67,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(68,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(68,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(68,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(68,'process',31588.0,'');
INSERT INTO metric VALUES(68,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(68,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(69,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(69,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(69,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(69,'process',31592.0,'');
INSERT INTO metric VALUES(69,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(69,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(70,'build_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(70,'cpu_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(70,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(70,'process',31600.0,'');
INSERT INTO metric VALUES(70,'setup_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(70,'wall_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(71,'build_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(71,'cpu_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(71,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(71,'process',31601.0,'');
INSERT INTO metric VALUES(71,'setup_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(71,'wall_seconds',0.0056024053333333300938,'s');
INSERT INTO metric VALUES(72,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(72,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(72,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(72,'process',31603.0,'');
INSERT INTO metric VALUES(72,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(72,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(73,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(73,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(73,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(73,'process',31608.0,'');
INSERT INTO metric VALUES(73,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(73,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(74,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(74,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(74,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(74,'process',31610.0,'');
INSERT INTO metric VALUES(74,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(74,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(75,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(75,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(75,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(75,'process',31611.0,'');
INSERT INTO metric VALUES(75,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(75,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(79,'build_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(79,'cpu_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(79,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(79,'process',31615.0,'');
INSERT INTO metric VALUES(79,'setup_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(79,'wall_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(80,'build_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(80,'cpu_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(80,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(80,'process',31616.0,'');
INSERT INTO metric VALUES(80,'setup_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(80,'wall_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(81,'build_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(81,'cpu_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(81,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(81,'process',31617.0,'');
INSERT INTO metric VALUES(81,'setup_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(81,'wall_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(82,'build_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(82,'cpu_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(82,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(82,'process',31618.0,'');
INSERT INTO metric VALUES(82,'setup_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(82,'wall_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(83,'build_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(83,'cpu_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(83,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(83,'process',31619.0,'');
INSERT INTO metric VALUES(83,'setup_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(83,'wall_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(84,'build_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(84,'cpu_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(84,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(84,'process',31620.0,'');
INSERT INTO metric VALUES(84,'setup_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(84,'wall_seconds',0.011194810666666700493,'s');
INSERT INTO metric VALUES(85,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(85,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(85,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(85,'process',31624.0,'');
INSERT INTO metric VALUES(85,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(85,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(86,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(86,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(86,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(86,'process',31625.0,'');
INSERT INTO metric VALUES(86,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(86,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(87,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(87,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(87,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(87,'process',31626.0,'');
INSERT INTO metric VALUES(87,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(87,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(88,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(88,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(88,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(88,'process',31627.0,'');
INSERT INTO metric VALUES(88,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(88,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(89,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(89,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(89,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(89,'process',31628.0,'');
INSERT INTO metric VALUES(89,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(89,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(90,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(90,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(90,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(90,'process',31629.0,'');
INSERT INTO metric VALUES(90,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(90,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(91,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(91,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(91,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(91,'process',31678.0,'');
INSERT INTO metric VALUES(91,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(91,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(92,'build_seconds',1.0170666666666699506e-05,'s');
INSERT INTO metric VALUES(92,'cpu_seconds',1.0170666666666699506e-05,'s');
INSERT INTO metric VALUES(92,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(92,'process',31678.0,'');
INSERT INTO metric VALUES(92,'setup_seconds',1.0170666666666699506e-05,'s');
INSERT INTO metric VALUES(92,'wall_seconds',1.0170666666666699506e-05,'s');
INSERT INTO metric VALUES(93,'build_seconds',5.3690666666666697877e-05,'s');
INSERT INTO metric VALUES(93,'cpu_seconds',5.3690666666666697877e-05,'s');
INSERT INTO metric VALUES(93,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(93,'process',31678.0,'');
INSERT INTO metric VALUES(93,'setup_seconds',5.3690666666666697877e-05,'s');
INSERT INTO metric VALUES(93,'wall_seconds',5.3690666666666697877e-05,'s');
INSERT INTO metric VALUES(94,'build_seconds',0.0070005066666666698749,'s');
INSERT INTO metric VALUES(94,'cpu_seconds',0.0070005066666666698749,'s');
INSERT INTO metric VALUES(94,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(94,'process',31678.0,'');
INSERT INTO metric VALUES(94,'setup_seconds',0.0070005066666666698749,'s');
INSERT INTO metric VALUES(94,'wall_seconds',0.0070005066666666698749,'s');
INSERT INTO metric VALUES(95,'build_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(95,'cpu_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(95,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(95,'process',31678.0,'');
INSERT INTO metric VALUES(95,'setup_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(95,'wall_seconds',1.0000000000000000817e-05,'s');
INSERT INTO metric VALUES(96,'build_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(96,'cpu_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(96,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(96,'process',31678.0,'');
INSERT INTO metric VALUES(96,'setup_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(96,'wall_seconds',2.0000000000000001634e-05,'s');
INSERT INTO metric VALUES(98,'build_seconds',0.00011349459701823399798,'s');
INSERT INTO metric VALUES(98,'cpu_seconds',0.00011349459701823399798,'s');
INSERT INTO metric VALUES(98,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(98,'process',31678.0,'');
INSERT INTO metric VALUES(98,'setup_seconds',0.00011349459701823399798,'s');
INSERT INTO metric VALUES(98,'wall_seconds',0.00011349459701823399798,'s');
INSERT INTO metric VALUES(99,'build_seconds',2.3107200000000001295e-05,'s');
INSERT INTO metric VALUES(99,'cpu_seconds',2.3107200000000001295e-05,'s');
INSERT INTO metric VALUES(99,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(99,'process',31678.0,'');
INSERT INTO metric VALUES(99,'setup_seconds',2.3107200000000001295e-05,'s');
INSERT INTO metric VALUES(99,'wall_seconds',2.3107200000000001295e-05,'s');
INSERT INTO metric VALUES(100,'build_seconds',0.00015180810000000000093,'s');
INSERT INTO metric VALUES(100,'cpu_seconds',0.00015180810000000000093,'s');
INSERT INTO metric VALUES(100,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(100,'process',31678.0,'');
INSERT INTO metric VALUES(100,'setup_seconds',0.00015180810000000000093,'s');
INSERT INTO metric VALUES(100,'wall_seconds',0.00015180810000000000093,'s');
INSERT INTO metric VALUES(101,'build_seconds',3.0971520000000001243e-05,'s');
INSERT INTO metric VALUES(101,'cpu_seconds',3.0971520000000001243e-05,'s');
INSERT INTO metric VALUES(101,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(101,'process',31678.0,'');
INSERT INTO metric VALUES(101,'setup_seconds',3.0971520000000001243e-05,'s');
INSERT INTO metric VALUES(101,'wall_seconds',3.0971520000000001243e-05,'s');
INSERT INTO metric VALUES(102,'build_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(102,'cpu_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(102,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(102,'process',31678.0,'');
INSERT INTO metric VALUES(102,'setup_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(102,'wall_seconds',0.00068108863999999998562,'s');
INSERT INTO metric VALUES(103,'build_seconds',8.3400320000000003149e-05,'s');
INSERT INTO metric VALUES(103,'cpu_seconds',8.3400320000000003149e-05,'s');
INSERT INTO metric VALUES(103,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(103,'process',31678.0,'');
INSERT INTO metric VALUES(103,'setup_seconds',8.3400320000000003149e-05,'s');
INSERT INTO metric VALUES(103,'wall_seconds',8.3400320000000003149e-05,'s');
INSERT INTO metric VALUES(104,'build_seconds',8.3400320000000003149e-05,'s');
INSERT INTO metric VALUES(104,'cpu_seconds',8.3400320000000003149e-05,'s');
INSERT INTO metric VALUES(104,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(104,'process',31678.0,'');
INSERT INTO metric VALUES(104,'setup_seconds',8.3400320000000003149e-05,'s');
INSERT INTO metric VALUES(104,'wall_seconds',8.3400320000000003149e-05,'s');
INSERT INTO metric VALUES(105,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(105,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(105,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(105,'process',31678.0,'');
INSERT INTO metric VALUES(105,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(105,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(106,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(106,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(106,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(106,'process',31678.0,'');
INSERT INTO metric VALUES(106,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(106,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(107,'build_seconds',0.017189869183999999247,'s');
INSERT INTO metric VALUES(107,'burst_rate',1.0,'');
INSERT INTO metric VALUES(107,'cpu_seconds',0.017189869183999999247,'s');
INSERT INTO metric VALUES(107,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(107,'process',31678.0,'');
INSERT INTO metric VALUES(107,'setup_seconds',0.017189869183999999247,'s');
INSERT INTO metric VALUES(107,'sustained_rate',0.69999999999999995559,'');
INSERT INTO metric VALUES(107,'wall_seconds',0.017189869183999999247,'s');
INSERT INTO metric VALUES(108,'build_seconds',3.0971520000000001243e-05,'s');
INSERT INTO metric VALUES(108,'cpu_seconds',3.0971520000000001243e-05,'s');
INSERT INTO metric VALUES(108,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(108,'process',31685.0,'');
INSERT INTO metric VALUES(108,'setup_seconds',3.0971520000000001243e-05,'s');
INSERT INTO metric VALUES(108,'wall_seconds',3.0971520000000001243e-05,'s');
INSERT INTO metric VALUES(109,'build_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(109,'cpu_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(109,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(109,'process',31685.0,'');
INSERT INTO metric VALUES(109,'setup_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(109,'wall_seconds',0.025175823999999999425,'s');
INSERT INTO metric VALUES(110,'build_seconds',0.00034554432000000000592,'s');
INSERT INTO metric VALUES(110,'cpu_seconds',0.00034554432000000000592,'s');
INSERT INTO metric VALUES(110,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(110,'process',31685.0,'');
INSERT INTO metric VALUES(110,'setup_seconds',0.00034554432000000000592,'s');
INSERT INTO metric VALUES(110,'wall_seconds',0.00034554432000000000592,'s');
INSERT INTO metric VALUES(111,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(111,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(111,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(111,'process',31759.0,'');
INSERT INTO metric VALUES(111,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(111,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(112,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(112,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(112,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(112,'process',31761.0,'');
INSERT INTO metric VALUES(112,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(112,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(113,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(113,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(113,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(113,'process',31762.0,'');
INSERT INTO metric VALUES(113,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(113,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(114,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(114,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(114,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(114,'process',31764.0,'');
INSERT INTO metric VALUES(114,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(114,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(115,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(115,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(115,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(115,'process',31765.0,'');
INSERT INTO metric VALUES(115,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(115,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(116,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(116,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(116,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(116,'process',31764.0,'');
INSERT INTO metric VALUES(116,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(116,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(117,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(117,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(117,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(117,'process',31767.0,'');
INSERT INTO metric VALUES(117,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(117,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(118,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(118,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(118,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(118,'process',31768.0,'');
INSERT INTO metric VALUES(118,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(118,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(119,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(119,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(119,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(119,'process',31767.0,'');
INSERT INTO metric VALUES(119,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(119,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(120,'build_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(120,'cpu_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(120,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(120,'process',31768.0,'');
INSERT INTO metric VALUES(120,'setup_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(120,'wall_seconds',0.0014081013333333300494,'s');
INSERT INTO metric VALUES(123,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(123,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(123,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(123,'process',31840.0,'');
INSERT INTO metric VALUES(123,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(123,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(124,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(124,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(124,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(124,'process',31839.0,'');
INSERT INTO metric VALUES(124,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(124,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(125,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(125,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(125,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(125,'process',31843.0,'');
INSERT INTO metric VALUES(125,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(125,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(126,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(126,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(126,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(126,'process',31845.0,'');
INSERT INTO metric VALUES(126,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(126,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(127,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(127,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(127,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(127,'process',31845.0,'');
INSERT INTO metric VALUES(127,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(127,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(128,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(128,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(128,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(128,'process',31843.0,'');
INSERT INTO metric VALUES(128,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(128,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(129,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(129,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(129,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(129,'process',31849.0,'');
INSERT INTO metric VALUES(129,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(129,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(130,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(130,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(130,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(130,'process',31850.0,'');
INSERT INTO metric VALUES(130,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(130,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(131,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(131,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(131,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(131,'process',31849.0,'');
INSERT INTO metric VALUES(131,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(131,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(132,'build_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(132,'cpu_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(132,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(132,'process',31850.0,'');
INSERT INTO metric VALUES(132,'setup_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(132,'wall_seconds',0.00070905066666666698941,'s');
INSERT INTO metric VALUES(133,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(133,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(133,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(133,'network_rate',1.1175226792318448953,'GB/s');
INSERT INTO metric VALUES(133,'process',31849.0,'');
INSERT INTO metric VALUES(133,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(133,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(135,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(135,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(135,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(135,'process',32161.0,'');
INSERT INTO metric VALUES(135,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(135,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(136,'build_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(136,'cpu_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(136,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(136,'process',32163.0,'');
INSERT INTO metric VALUES(136,'setup_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(136,'wall_seconds',0.0028062026666666700473,'s');
INSERT INTO metric VALUES(137,'build_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(137,'cpu_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(137,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(137,'process',32231.0,'');
INSERT INTO metric VALUES(137,'setup_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(137,'wall_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(138,'build_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(138,'cpu_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(138,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(138,'process',32231.0,'');
INSERT INTO metric VALUES(138,'setup_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(138,'wall_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(139,'build_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(139,'cpu_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(139,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(139,'process',32231.0,'');
INSERT INTO metric VALUES(139,'setup_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(139,'wall_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(140,'build_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(140,'cpu_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(140,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(140,'process',32231.0,'');
INSERT INTO metric VALUES(140,'setup_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(140,'wall_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(141,'build_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(141,'cpu_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(141,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(141,'process',32231.0,'');
INSERT INTO metric VALUES(141,'setup_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(141,'wall_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(142,'build_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(142,'cpu_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(142,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(142,'process',32231.0,'');
INSERT INTO metric VALUES(142,'setup_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(142,'wall_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(143,'build_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(143,'cpu_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(143,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(143,'process',32231.0,'');
INSERT INTO metric VALUES(143,'setup_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(143,'wall_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(144,'build_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(144,'cpu_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(144,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(144,'process',32231.0,'');
INSERT INTO metric VALUES(144,'setup_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(144,'wall_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(145,'build_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(145,'cpu_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(145,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(145,'process',32231.0,'');
INSERT INTO metric VALUES(145,'setup_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(145,'wall_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(146,'build_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(146,'cpu_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(146,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(146,'process',32231.0,'');
INSERT INTO metric VALUES(146,'setup_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(146,'wall_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(147,'build_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(147,'cpu_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(147,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(147,'process',32231.0,'');
INSERT INTO metric VALUES(147,'setup_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(147,'wall_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(148,'build_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(148,'cpu_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(148,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(148,'process',32231.0,'');
INSERT INTO metric VALUES(148,'setup_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(148,'wall_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(149,'build_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(149,'cpu_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(149,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(149,'process',32231.0,'');
INSERT INTO metric VALUES(149,'setup_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(149,'wall_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(150,'build_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(150,'cpu_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(150,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(150,'process',32231.0,'');
INSERT INTO metric VALUES(150,'setup_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(150,'wall_seconds',0.020979853333333301629,'s');
INSERT INTO metric VALUES(151,'build_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(151,'cpu_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(151,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(151,'process',32231.0,'');
INSERT INTO metric VALUES(151,'setup_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(151,'wall_seconds',0.0016860549333333300914,'s');
INSERT INTO metric VALUES(152,'build_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(152,'cpu_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(152,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(152,'process',32231.0,'');
INSERT INTO metric VALUES(152,'setup_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(152,'wall_seconds',0.00056757386666666696187,'s');
INSERT INTO metric VALUES(153,'build_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(153,'cpu_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(153,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(153,'process',32231.0,'');
INSERT INTO metric VALUES(153,'setup_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(153,'wall_seconds',0.0023385022222222199075,'s');
INSERT INTO metric VALUES(154,'build_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(154,'cpu_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(154,'cpu_work_seconds',3.0000000000000000758e-06,'s');
INSERT INTO metric VALUES(154,'process',32231.0,'');
INSERT INTO metric VALUES(154,'setup_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(154,'wall_seconds',8.3333333333333303449e-06,'s');
INSERT INTO metric VALUES(155,'build_seconds',0.0,'s');
INSERT INTO metric VALUES(155,'burst_rate',0.55121665375780104501,'GB/s');
INSERT INTO metric VALUES(155,'checks',33.0,'count');
INSERT INTO metric VALUES(155,'cpu_seconds',2.2839498792270501973e-06,'s');
INSERT INTO metric VALUES(155,'cpu_work_seconds',2.2839498792270501973e-06,'s');
INSERT INTO metric VALUES(155,'ecc_corrected',0.0,'count');
INSERT INTO metric VALUES(155,'ecc_uncorrected',0.0,'count');
INSERT INTO metric VALUES(155,'energy_joules',0.00083566135894450098778,'J');
INSERT INTO metric VALUES(155,'lowest_sm_clock_mhz',1800.0,'MHz');
INSERT INTO metric VALUES(155,'memory_clock_mhz',3000.0,'MHz');
INSERT INTO metric VALUES(155,'operations_per_sample',3312.0,'count');
INSERT INTO metric VALUES(155,'pcie_replays',0.0,'count');
INSERT INTO metric VALUES(155,'power_watts',98.86018217543019659,'W');
INSERT INTO metric VALUES(155,'setup_seconds',0.021757008000008699194,'s');
INSERT INTO metric VALUES(155,'sm_clock_mhz',1800.0,'MHz');
INSERT INTO metric VALUES(155,'sustained_rate',0.45558513637980002641,'GB/s');
INSERT INTO metric VALUES(155,'temperature_celsius',50.0,'C');
INSERT INTO metric VALUES(155,'throttled_share',0.0,'share');
INSERT INTO metric VALUES(155,'wall_seconds',8.4529619565296402368e-06,'s');
INSERT INTO metric VALUES(155,'xid_events',0.0,'count');
INSERT INTO metric VALUES(156,'build_seconds',0.0,'s');
INSERT INTO metric VALUES(156,'burst_rate',0.27171059178469297856,'GB/s');
INSERT INTO metric VALUES(156,'checks',24.0,'count');
INSERT INTO metric VALUES(156,'cpu_seconds',2.1943301024647000976e-06,'s');
INSERT INTO metric VALUES(156,'cpu_work_seconds',2.1943301024647000976e-06,'s');
INSERT INTO metric VALUES(156,'ecc_corrected',3.0,'count');
INSERT INTO metric VALUES(156,'ecc_uncorrected',0.0,'count');
INSERT INTO metric VALUES(156,'energy_joules',0.0015496719348014099688,'J');
INSERT INTO metric VALUES(156,'lowest_sm_clock_mhz',1800.0,'MHz');
INSERT INTO metric VALUES(156,'memory_clock_mhz',3000.0,'MHz');
INSERT INTO metric VALUES(156,'operations_per_sample',3611.0,'count');
INSERT INTO metric VALUES(156,'pcie_replays',0.0,'count');
INSERT INTO metric VALUES(156,'power_watts',202.35547866120799653,'W');
INSERT INTO metric VALUES(156,'setup_seconds',0.0069032149999657095931,'s');
INSERT INTO metric VALUES(156,'sm_clock_mhz',1800.0,'MHz');
INSERT INTO metric VALUES(156,'sustained_rate',0.45885766509761799492,'GB/s');
INSERT INTO metric VALUES(156,'temperature_celsius',51.0,'C');
INSERT INTO metric VALUES(156,'throttled_share',0.0,'share');
INSERT INTO metric VALUES(156,'wall_seconds',7.6581664358884800787e-06,'s');
INSERT INTO metric VALUES(156,'xid_events',1.0,'count');
CREATE TABLE offer (
    name      TEXT PRIMARY KEY,
    gpu       TEXT NOT NULL,
    gpus      INTEGER NOT NULL,
    servers   INTEGER NOT NULL,
    price     REAL NOT NULL,
    currency  TEXT,
    watts     REAL,
    selection TEXT
);
INSERT INTO offer VALUES('Acme','H100 SXM',3,1,90000.0,'EUR',2500.0,'tag:vendor=acme');
INSERT INTO offer VALUES('Zenith','H200 SXM',1,1,40000.0,'EUR',900.0,'tag:vendor=zenith');
INSERT INTO offer VALUES('Unmeasured','Quadro GV100',1,1,9000.0,'EUR',400.0,NULL);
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
INSERT INTO part VALUES(1,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(1,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(1,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(1,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(1,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(1,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(1,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(1,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(1,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(2,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(2,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(2,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(2,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(2,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(2,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(2,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(2,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(2,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(3,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(3,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(3,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(3,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(3,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(3,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(3,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(3,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(3,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(4,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(4,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(4,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(4,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(4,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(4,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(4,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(4,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(4,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(5,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(5,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(5,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(5,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(5,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(5,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(5,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(5,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(5,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(6,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(6,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(6,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(6,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(6,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(6,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(6,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(6,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(6,8,7,'gpu','[10de:20f1]','0000:02:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(7,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(7,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(7,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(7,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(7,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(7,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(7,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(7,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(7,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(8,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(8,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(8,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(8,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(8,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(8,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(8,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(8,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(8,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(9,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(9,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(9,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(9,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(9,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(9,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(9,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(9,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(9,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(10,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(10,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(10,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(10,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(10,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(10,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(10,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(10,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(10,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(11,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(11,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(11,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(11,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(11,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(11,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(11,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(11,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(11,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(12,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(12,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(12,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(12,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(12,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(12,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(12,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(12,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(12,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(13,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(13,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(13,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(13,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(13,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(13,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036100837);
INSERT INTO part VALUES(13,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(13,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(13,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036100837);
INSERT INTO part VALUES(14,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(14,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(14,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(14,3,2,'gpu','NVIDIA H100 80GB HBM3','0000:00:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(14,4,2,'gpu','NVIDIA H100 80GB HBM3','0000:01:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(14,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(14,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(14,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(14,8,7,'gpu','NVIDIA H100 80GB HBM3','0000:02:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(15,0,NULL,'socket',NULL,NULL,0,0,8,NULL);
INSERT INTO part VALUES(15,1,0,'root port',NULL,'0000:80:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(15,2,1,'switch',NULL,'0000:a0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(15,3,2,'gpu','NVIDIA H200','0000:00:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(15,4,2,'gpu','[10de:20f1]','0000:01:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(15,5,2,'nic','[15b3:101b]','0000:e0:00.0',0,0,NULL,31.507692337036132812);
INSERT INTO part VALUES(15,6,NULL,'socket',NULL,NULL,1,1,8,NULL);
INSERT INTO part VALUES(15,7,6,'root port',NULL,'0000:81:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(15,8,7,'gpu','[10de:20f1]','0000:02:00.0',1,1,NULL,31.507692337036132812);
INSERT INTO part VALUES(16,0,NULL,'socket','AMD EPYC',NULL,0,0,2,NULL);
INSERT INTO part VALUES(16,1,0,'nic','eth0','0000:00:03.0',0,0,NULL,NULL);
CREATE TABLE card (
    name    TEXT PRIMARY KEY COLLATE NOCASE,
    shipped TEXT NOT NULL DEFAULT '{}',
    own     TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO card VALUES('Radeon HD 4850','{"gpu":"Radeon HD 4850","vendor":"AMD","architecture":"TeraScale","year":2008,"multiprocessors":10,"base_mhz":625,"fp32_gflops":1000,"fp64_gflops":200,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":63.55,"memory_gib":0.5,"l2_mib":0.25,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":110,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"The L2 is a read-only texture cache"}','{}');
INSERT INTO card VALUES('Radeon HD 5870','{"gpu":"Radeon HD 5870","vendor":"AMD","architecture":"TeraScale","year":2009,"multiprocessors":20,"base_mhz":850,"fp32_gflops":2720,"fp64_gflops":544,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":153.6,"memory_gib":1,"l2_mib":0.5,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":188,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"The L2 is a read-only texture cache"}','{}');
INSERT INTO card VALUES('Radeon HD 7970','{"gpu":"Radeon HD 7970","vendor":"AMD","architecture":"GCN","year":2012,"multiprocessors":32,"base_mhz":925,"fp32_gflops":3788.8,"fp64_gflops":947.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":264,"memory_gib":3,"l2_mib":0.75,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Radeon R7 260X','{"gpu":"Radeon R7 260X","vendor":"AMD","architecture":"GCN","year":2013,"multiprocessors":14,"base_mhz":1100,"fp32_gflops":1971.2,"fp64_gflops":123.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":104,"memory_gib":2,"l2_mib":0.25,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":115,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Radeon R9 290X','{"gpu":"Radeon R9 290X","vendor":"AMD","architecture":"GCN","year":2013,"multiprocessors":44,"base_mhz":1000,"fp32_gflops":5632,"fp64_gflops":704,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":320,"memory_gib":4,"l2_mib":1,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"L2 is the R9 390X''s, on the same die"}','{}');
INSERT INTO card VALUES('FirePro S9150','{"gpu":"FirePro S9150","vendor":"AMD","architecture":"GCN","year":2014,"multiprocessors":44,"base_mhz":900,"fp32_gflops":5070,"fp64_gflops":2530,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":320,"memory_gib":16,"l2_mib":1,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":235,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('FirePro W8100','{"gpu":"FirePro W8100","vendor":"AMD","architecture":"GCN","year":2014,"multiprocessors":40,"base_mhz":824,"fp32_gflops":4218.9,"fp64_gflops":2109.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":320,"memory_gib":8,"l2_mib":1,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":220,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Radeon R9 380X','{"gpu":"Radeon R9 380X","vendor":"AMD","architecture":"GCN","year":2015,"multiprocessors":32,"base_mhz":970,"fp32_gflops":3973.1,"fp64_gflops":248.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":182.4,"memory_gib":4,"l2_mib":0.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":190,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Radeon R9 390','{"gpu":"Radeon R9 390","vendor":"AMD","architecture":"GCN","year":2015,"multiprocessors":40,"base_mhz":1000,"fp32_gflops":5120,"fp64_gflops":640,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":384,"memory_gib":8,"l2_mib":1,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":275,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Radeon R9 Fury X','{"gpu":"Radeon R9 Fury X","vendor":"AMD","architecture":"GCN","year":2015,"multiprocessors":64,"base_mhz":1050,"fp32_gflops":8601.6,"fp64_gflops":537.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":512,"memory_gib":4,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":275,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Radeon R9 Nano','{"gpu":"Radeon R9 Nano","vendor":"AMD","architecture":"GCN","year":2015,"multiprocessors":64,"base_mhz":1000,"fp32_gflops":8192,"fp64_gflops":512,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":512,"memory_gib":4,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":175,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Radeon RX 480','{"gpu":"Radeon RX 480","vendor":"AMD","architecture":"GCN","year":2016,"multiprocessors":36,"base_mhz":1120,"boost_mhz":1266,"fp32_gflops":5833.7,"fp64_gflops":364.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":256,"memory_gib":8,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":150,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"The 4 GB version has 224 GB/s"}','{}');
INSERT INTO card VALUES('Instinct MI25','{"gpu":"Instinct MI25","vendor":"AMD","architecture":"GCN","year":2017,"multiprocessors":64,"base_mhz":1400,"boost_mhz":1500,"fp32_gflops":12288,"fp64_gflops":768,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":484,"memory_gib":16,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":300,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; year, bandwidth: voidful/gpu-info-api@03a6b34:gpu.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst","notes":"Bandwidth is also listed as 436 GB/s"}','{}');
INSERT INTO card VALUES('Radeon RX 570','{"gpu":"Radeon RX 570","vendor":"AMD","architecture":"GCN","year":2017,"multiprocessors":32,"base_mhz":1168,"boost_mhz":1244,"fp32_gflops":5095,"fp64_gflops":318.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":224,"memory_gib":4,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":150,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Radeon RX 580','{"gpu":"Radeon RX 580","vendor":"AMD","architecture":"GCN","year":2017,"multiprocessors":36,"base_mhz":1257,"boost_mhz":1340,"fp32_gflops":6174.7,"fp64_gflops":385.9,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":256,"memory_gib":8,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":185,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"Also sold with 4 GB"}','{}');
INSERT INTO card VALUES('Radeon RX Vega 64','{"gpu":"Radeon RX Vega 64","vendor":"AMD","architecture":"GCN","year":2017,"multiprocessors":64,"base_mhz":1247,"boost_mhz":1546,"fp32_gflops":12665,"fp64_gflops":791.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":483.8,"memory_gib":8,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":295,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Instinct MI50','{"gpu":"Instinct MI50","vendor":"AMD","architecture":"GCN","year":2018,"multiprocessors":60,"boost_mhz":1725,"fp32_gflops":13250,"fp64_gflops":6624,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":1024,"memory_gib":16,"l2_mib":4,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst","notes":"Base clock disputed"}','{}');
INSERT INTO card VALUES('Instinct MI60','{"gpu":"Instinct MI60","vendor":"AMD","architecture":"GCN","year":2018,"multiprocessors":64,"boost_mhz":1800,"fp32_gflops":14746,"fp64_gflops":7372.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":1024,"memory_gib":32,"l2_mib":4,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; bandwidth: ProjectPhysX/FluidX3D@8986874:README.md; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst","notes":"Base clock disputed"}','{}');
INSERT INTO card VALUES('Radeon RX 5500 XT','{"gpu":"Radeon RX 5500 XT","vendor":"AMD","architecture":"RDNA","year":2019,"multiprocessors":22,"boost_mhz":1845,"fp32_gflops":5196,"fp64_gflops":324.7,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":224,"memory_gib":4,"l2_mib":2,"l3_mib":0,"pcie_generation":4,"pcie_width":8,"watts":130,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"OpenCL reports 11 units of two compute units each; base clock disputed"}','{}');
INSERT INTO card VALUES('Radeon RX 5700 XT','{"gpu":"Radeon RX 5700 XT","vendor":"AMD","architecture":"RDNA","year":2019,"multiprocessors":40,"base_mhz":1605,"boost_mhz":1905,"fp32_gflops":9753.6,"fp64_gflops":609.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":448,"memory_gib":8,"l2_mib":4,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":225,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Radeon VII','{"gpu":"Radeon VII","vendor":"AMD","architecture":"GCN","year":2019,"multiprocessors":60,"base_mhz":1400,"boost_mhz":1750,"fp32_gflops":13440,"fp64_gflops":3360,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":1024,"memory_gib":16,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":295,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; bandwidth: ProjectPhysX/FluidX3D@8986874:README.md; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst"}','{}');
INSERT INTO card VALUES('Instinct MI100','{"gpu":"Instinct MI100","vendor":"AMD","architecture":"CDNA","year":2020,"multiprocessors":120,"base_mhz":1000,"boost_mhz":1502,"fp32_gflops":23070,"fp64_gflops":11540,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":184600,"memory_gbs":1228.8,"memory_gib":32,"l2_mib":8,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; matrix: ROCm/ROCm@e396b48:docs/conceptual/gpu-arch/mi100.md"}','{}');
INSERT INTO card VALUES('Radeon RX 6800 XT','{"gpu":"Radeon RX 6800 XT","vendor":"AMD","architecture":"RDNA2","year":2020,"multiprocessors":72,"base_mhz":1825,"boost_mhz":2250,"fp32_gflops":20736,"fp64_gflops":1296,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":512,"memory_gib":16,"l2_mib":4,"l3_mib":128,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst"}','{}');
INSERT INTO card VALUES('Radeon RX 6900 XT','{"gpu":"Radeon RX 6900 XT","vendor":"AMD","architecture":"RDNA2","year":2020,"multiprocessors":80,"base_mhz":1825,"boost_mhz":2250,"fp32_gflops":23040,"fp64_gflops":1440,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":512,"memory_gib":16,"l2_mib":4,"l3_mib":128,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst"}','{}');
INSERT INTO card VALUES('Instinct MI250 (1 GCD)','{"gpu":"Instinct MI250 (1 GCD)","aliases":"Instinct MI250","vendor":"AMD","architecture":"CDNA2","year":2021,"multiprocessors":104,"base_mhz":1000,"boost_mhz":1700,"fp32_gflops":22630,"fp64_gflops":22630,"matrix_fp64_gflops":45260,"matrix_tf32_gflops":0,"matrix_fp16_gflops":181040,"memory_gbs":1638.4,"memory_gib":64,"l2_mib":8,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; matrix rate: ROCm/ROCm@e396b48:docs/conceptual/gpu-arch/mi250.md","notes":"One chip of two; watts are half the module''s 500. Packed FP32 instructions can double the FP32 figure"}','{}');
INSERT INTO card VALUES('Instinct MI250X (1 GCD)','{"gpu":"Instinct MI250X (1 GCD)","aliases":"Instinct MI250X","vendor":"AMD","architecture":"CDNA2","year":2021,"multiprocessors":110,"base_mhz":1000,"boost_mhz":1700,"fp32_gflops":23935,"fp64_gflops":23935,"matrix_fp64_gflops":47870,"matrix_tf32_gflops":0,"matrix_fp16_gflops":191480,"memory_gbs":1638.4,"memory_gib":64,"l2_mib":8,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; matrix rate: ROCm/ROCm@e396b48:docs/conceptual/gpu-arch/mi250.md","notes":"One chip of two; watts are half the module''s 500. Packed FP32 instructions can double the FP32 figure"}','{}');
INSERT INTO card VALUES('Instinct MI210','{"gpu":"Instinct MI210","vendor":"AMD","architecture":"CDNA2","year":2022,"multiprocessors":104,"base_mhz":1000,"boost_mhz":1700,"fp32_gflops":22630,"fp64_gflops":22630,"matrix_fp64_gflops":45260,"matrix_tf32_gflops":0,"matrix_fp16_gflops":181040,"memory_gbs":1638.4,"memory_gib":64,"l2_mib":8,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; matrix rate: ROCm/ROCm@e396b48:docs/conceptual/gpu-arch/mi250.md","notes":"Packed FP32 instructions can double the FP32 figure"}','{}');
INSERT INTO card VALUES('Radeon RX 7900 XT','{"gpu":"Radeon RX 7900 XT","vendor":"AMD","architecture":"RDNA3","year":2022,"multiprocessors":84,"boost_mhz":2400,"fp32_gflops":51610,"fp64_gflops":806.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":103219,"memory_gbs":800,"memory_gib":20,"l2_mib":6,"l3_mib":80,"pcie_generation":4,"pcie_width":16,"watts":315,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; boost, FP32, watts: voidful/gpu-info-api@03a6b34:gpu.json; matrix rate: ROCm/amd_matrix_instruction_calculator@2ef9189:matrix_calculator.py; FP64 ratio: ProjectPhysX/OpenCL-Benchmark@4694a5b:README.md","notes":"FP32 counts dual issue, which many kernels miss; FP64 is 1/64 of it, as measured on the RX 7700 XT; matrix peak derived; base clock disputed"}','{}');
INSERT INTO card VALUES('Radeon RX 7900 XTX','{"gpu":"Radeon RX 7900 XTX","vendor":"AMD","architecture":"RDNA3","year":2022,"multiprocessors":96,"boost_mhz":2500,"fp32_gflops":61440,"fp64_gflops":960,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":122880,"memory_gbs":960,"memory_gib":24,"l2_mib":6,"l3_mib":96,"pcie_generation":4,"pcie_width":16,"watts":355,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; matrix rate: ROCm/amd_matrix_instruction_calculator@2ef9189:matrix_calculator.py; FP64 ratio: ProjectPhysX/OpenCL-Benchmark@4694a5b:README.md","notes":"FP32 counts dual issue, which many kernels miss; FP64 is 1/64 of it, as measured on the RX 7700 XT; matrix peak derived; base clock disputed"}','{}');
INSERT INTO card VALUES('Instinct MI300A','{"gpu":"Instinct MI300A","vendor":"AMD","architecture":"CDNA3","year":2023,"multiprocessors":228,"boost_mhz":2100,"fp32_gflops":122600,"fp64_gflops":61300,"matrix_fp64_gflops":122600,"matrix_tf32_gflops":490300,"matrix_fp16_gflops":980600,"memory_gbs":5300,"memory_gib":128,"l2_mib":24,"l3_mib":256,"watts":550,"source":"voidful/gpu-info-api@03a6b34:gpu.json; compute units, memory size, caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst","notes":"Memory and power are shared with the CPU on the package, which needs no PCIe link; 760 W if liquid-cooled; TF32 derived as half of FP16. FP32 counts packed instructions; L2 is the total, in private slices of 4 MiB (the size that the driver reports)"}','{}');
INSERT INTO card VALUES('Instinct MI300X','{"gpu":"Instinct MI300X","aliases":"AMD Instinct MI300X VF","vendor":"AMD","architecture":"CDNA3","year":2023,"multiprocessors":304,"boost_mhz":2100,"fp32_gflops":163400,"fp64_gflops":81700,"matrix_fp64_gflops":163400,"matrix_tf32_gflops":653700,"matrix_fp16_gflops":1307400,"memory_gbs":5300,"memory_gib":192,"l2_mib":32,"l3_mib":256,"pcie_generation":5,"pcie_width":16,"watts":750,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; peaks: ROCm/ROCm@e396b48:docs/conceptual/gpu-arch/mi300.md","notes":"FP32 counts packed instructions; L2 is the total, in private slices of 4 MiB (the size that the driver reports)"}','{}');
INSERT INTO card VALUES('Radeon RX 7700 XT','{"gpu":"Radeon RX 7700 XT","vendor":"AMD","architecture":"RDNA3","year":2023,"multiprocessors":54,"boost_mhz":2544,"fp32_gflops":35170,"fp64_gflops":550,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":70337,"memory_gbs":432,"memory_gib":12,"l2_mib":4,"l3_mib":48,"pcie_generation":4,"pcie_width":16,"watts":245,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; matrix rate: ROCm/amd_matrix_instruction_calculator@2ef9189:matrix_calculator.py; FP64 ratio: ProjectPhysX/OpenCL-Benchmark@4694a5b:README.md","notes":"FP32 counts dual issue, which many kernels miss; FP64 is 1/64 of it, as measured on the RX 7700 XT; matrix peak derived; base clock disputed"}','{}');
INSERT INTO card VALUES('Radeon RX 7800 XT','{"gpu":"Radeon RX 7800 XT","vendor":"AMD","architecture":"RDNA3","year":2023,"multiprocessors":60,"boost_mhz":2430,"fp32_gflops":37325,"fp64_gflops":583.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":74650,"memory_gbs":624.1,"memory_gib":16,"l2_mib":4,"l3_mib":64,"pcie_generation":4,"pcie_width":16,"watts":263,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; matrix rate: ROCm/amd_matrix_instruction_calculator@2ef9189:matrix_calculator.py; FP64 ratio: ProjectPhysX/OpenCL-Benchmark@4694a5b:README.md","notes":"FP32 counts dual issue, which many kernels miss; FP64 is 1/64 of it, as measured on the RX 7700 XT; matrix peak derived; base clock disputed"}','{}');
INSERT INTO card VALUES('Instinct MI325X','{"gpu":"Instinct MI325X","vendor":"AMD","architecture":"CDNA3","year":2024,"multiprocessors":304,"boost_mhz":2100,"fp32_gflops":163400,"fp64_gflops":81700,"matrix_fp64_gflops":163400,"matrix_tf32_gflops":653700,"matrix_fp16_gflops":1307400,"memory_gbs":6000,"memory_gib":256,"l2_mib":32,"l3_mib":256,"pcie_generation":5,"pcie_width":16,"watts":1000,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: ROCm/ROCm@671d2ac:docs/reference/gpu-arch-specs.rst; peaks: ROCm/ROCm@e396b48:docs/conceptual/gpu-arch/mi300.md; bandwidth, memory size: stas00/ml-engineering@744d01e:compute/accelerator/README.md","notes":"Peaks are the MI300X''s. FP32 counts packed instructions; L2 is the total, in private slices of 4 MiB (the size that the driver reports)"}','{}');
INSERT INTO card VALUES('Instinct MI355X','{"gpu":"Instinct MI355X","vendor":"AMD","architecture":"CDNA4","year":2025,"multiprocessors":256,"boost_mhz":2400,"fp32_gflops":157290,"fp64_gflops":78640,"matrix_fp16_gflops":2500000,"memory_gbs":8000,"memory_gib":288,"l2_mib":32,"l3_mib":256,"pcie_generation":5,"pcie_width":16,"watts":1400,"source":"ProjectPhysX/FluidX3D@8986874:README.md; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; caches: https://rocm.docs.amd.com/en/7.13.0-preview/reference/gpu-specs.html; matrix: stas00/ml-engineering@744d01e:compute/accelerator/README.md","notes":"FP32 counts packed instructions; L2 is the total, in private slices of 4 MiB (the size that the driver reports)"}','{}');
INSERT INTO card VALUES('Radeon RX 9070 XT','{"gpu":"Radeon RX 9070 XT","vendor":"AMD","architecture":"RDNA4","year":2025,"multiprocessors":64,"boost_mhz":2970,"fp32_gflops":48660,"fp64_gflops":760,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":194642,"memory_gbs":640,"memory_gib":16,"l2_mib":8,"l3_mib":64,"pcie_generation":5,"pcie_width":16,"watts":304,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: ROCm/amd_matrix_instruction_calculator@2ef9189:matrix_calculator.py","notes":"FP32 counts dual issue, which many kernels miss; FP64 is 1/64 of it (some lists give 1/32); matrix peak derived; base clock disputed"}','{}');
INSERT INTO card VALUES('Data Center GPU Max 1100','{"gpu":"Data Center GPU Max 1100","aliases":"Max 1100","vendor":"Intel","architecture":"Xe","year":2023,"multiprocessors":56,"base_mhz":1000,"boost_mhz":1550,"fp32_gflops":22221,"fp64_gflops":22221,"matrix_fp64_gflops":0,"memory_gbs":1228.8,"memory_gib":48,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; driver''s cache size: ProjectPhysX/OpenCL-Benchmark@4694a5b:README.md","notes":"L2 unsettled: listed as 204 MB, and the driver reports 192 MiB; multiprocessors are Xe cores"}','{}');
INSERT INTO card VALUES('Arc B580','{"gpu":"Arc B580","vendor":"Intel","architecture":"Xe","year":2024,"multiprocessors":20,"base_mhz":2670,"boost_mhz":2850,"fp32_gflops":14590,"fp64_gflops":911.9,"matrix_fp64_gflops":0,"memory_gbs":456,"memory_gib":12,"l2_mib":18,"l3_mib":0,"pcie_generation":4,"pcie_width":8,"watts":190,"source":"ProjectPhysX/FluidX3D@8986874:README.md; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; clock, FP64, L2: ProjectPhysX/OpenCL-Benchmark@4694a5b:README.md","notes":"Peaks at the driver''s 2850 MHz; FP64 is 1/16 of FP32, as measured (some lists give 1/8); multiprocessors are Xe cores"}','{}');
INSERT INTO card VALUES('GeForce 8800 GTX','{"gpu":"GeForce 8800 GTX","vendor":"NVIDIA","architecture":"Tesla","year":2006,"multiprocessors":16,"base_mhz":1350,"fp32_gflops":345.6,"fp64_gflops":0,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":86.4,"memory_gib":0.75,"l2_mib":0,"l3_mib":0,"pcie_generation":1,"pcie_width":16,"watts":145,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"No FP64. Also listed at 155 W. Clock is the shader clock"}','{}');
INSERT INTO card VALUES('Quadro FX 4600','{"gpu":"Quadro FX 4600","vendor":"NVIDIA","architecture":"Tesla","year":2007,"multiprocessors":12,"base_mhz":1200,"fp32_gflops":230.4,"fp64_gflops":0,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":67.2,"memory_gib":0.75,"l2_mib":0,"l3_mib":0,"pcie_generation":1,"pcie_width":16,"watts":134,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"No FP64. FP32 counts 2 flops a cycle (some lists count 3). Clock is the shader clock"}','{}');
INSERT INTO card VALUES('GeForce 9500 GT','{"gpu":"GeForce 9500 GT","vendor":"NVIDIA","architecture":"Tesla","year":2008,"multiprocessors":4,"base_mhz":1400,"fp32_gflops":89.6,"fp64_gflops":0,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":25.6,"memory_gib":0.5,"l2_mib":0,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":50,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"No FP64. GDDR3 version; the slower one has 16 GB/s. Clock is the shader clock"}','{}');
INSERT INTO card VALUES('GeForce 9600 GT','{"gpu":"GeForce 9600 GT","vendor":"NVIDIA","architecture":"Tesla","year":2008,"multiprocessors":8,"base_mhz":1625,"fp32_gflops":208,"fp64_gflops":0,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":57.6,"memory_gib":0.5,"l2_mib":0,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":95,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"No FP64. Clock is the shader clock"}','{}');
INSERT INTO card VALUES('GeForce GTX 280','{"gpu":"GeForce GTX 280","vendor":"NVIDIA","architecture":"Tesla","year":2008,"multiprocessors":30,"base_mhz":1296,"fp32_gflops":622.1,"fp64_gflops":77.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":141.7,"memory_gib":1,"l2_mib":0,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":236,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; shader clock: voidful/gpu-info-api@03a6b34:gpu.json","notes":"Clock is the shader clock"}','{}');
INSERT INTO card VALUES('GeForce GTX 285','{"gpu":"GeForce GTX 285","vendor":"NVIDIA","architecture":"Tesla","year":2009,"multiprocessors":30,"base_mhz":1476,"fp32_gflops":708.5,"fp64_gflops":88.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":159,"memory_gib":1,"l2_mib":0,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":204,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; shader clock, year: voidful/gpu-info-api@03a6b34:gpu.json","notes":"Clock is the shader clock"}','{}');
INSERT INTO card VALUES('Tesla C1060','{"gpu":"Tesla C1060","vendor":"NVIDIA","architecture":"Tesla","year":2009,"multiprocessors":30,"base_mhz":1296,"fp32_gflops":622.1,"fp64_gflops":77.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":102.4,"memory_gib":4,"l2_mib":0,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":188,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; shader clock, memory size: voidful/gpu-info-api@03a6b34:gpu.json","notes":"Clock is the shader clock"}','{}');
INSERT INTO card VALUES('GeForce GTX 465','{"gpu":"GeForce GTX 465","vendor":"NVIDIA","architecture":"Fermi","year":2010,"multiprocessors":11,"base_mhz":1215,"fp32_gflops":855.4,"fp64_gflops":106.9,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":102.7,"memory_gib":1,"l2_mib":0.5,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":200,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"Clock is the shader clock"}','{}');
INSERT INTO card VALUES('GeForce GTX 480','{"gpu":"GeForce GTX 480","vendor":"NVIDIA","architecture":"Fermi","year":2010,"multiprocessors":15,"base_mhz":1401,"fp32_gflops":1345,"fp64_gflops":168.1,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":177.4,"memory_gib":1.5,"l2_mib":0.75,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"Clock is the shader clock"}','{}');
INSERT INTO card VALUES('GeForce GTX 580','{"gpu":"GeForce GTX 580","vendor":"NVIDIA","architecture":"Fermi","year":2010,"multiprocessors":16,"base_mhz":1544,"fp32_gflops":1581.1,"fp64_gflops":197.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":192.38,"memory_gib":1.5,"l2_mib":0.75,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":244,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"Clock is the shader clock"}','{}');
INSERT INTO card VALUES('Tesla C2050','{"gpu":"Tesla C2050","vendor":"NVIDIA","architecture":"Fermi","year":2010,"multiprocessors":14,"base_mhz":1150,"fp32_gflops":1030.4,"fp64_gflops":515.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":144,"memory_gib":3,"l2_mib":0.75,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":238,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; shader clock: voidful/gpu-info-api@03a6b34:gpu.json; year: http://novostey.com/hard/news180827.html","notes":"Also listed at 247 W and as launched in 2011. Clock is the shader clock"}','{}');
INSERT INTO card VALUES('Tesla C2070','{"gpu":"Tesla C2070","vendor":"NVIDIA","architecture":"Fermi","year":2010,"multiprocessors":14,"base_mhz":1150,"fp32_gflops":1030.4,"fp64_gflops":515.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":144,"memory_gib":6,"l2_mib":0.75,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":238,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; shader clock: voidful/gpu-info-api@03a6b34:gpu.json; year: http://novostey.com/hard/news180827.html","notes":"Also listed at 247 W and as launched in 2011. Clock is the shader clock"}','{}');
INSERT INTO card VALUES('Tesla M2090','{"gpu":"Tesla M2090","vendor":"NVIDIA","architecture":"Fermi","year":2011,"multiprocessors":16,"base_mhz":1300,"fp32_gflops":1331.2,"fp64_gflops":665.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":177.4,"memory_gib":6,"l2_mib":0.75,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; shader clock: voidful/gpu-info-api@03a6b34:gpu.json","notes":"Listed at both 225 and 250 W. Clock is the shader clock"}','{}');
INSERT INTO card VALUES('GeForce GTX 660','{"gpu":"GeForce GTX 660","vendor":"NVIDIA","architecture":"Kepler","year":2012,"multiprocessors":5,"base_mhz":980,"boost_mhz":1032,"fp32_gflops":1981.4,"fp64_gflops":82.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":144.2,"memory_gib":2,"l2_mib":0.375,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":140,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"FP32 and FP64 derived at the boost clock"}','{}');
INSERT INTO card VALUES('GeForce GTX 680','{"gpu":"GeForce GTX 680","vendor":"NVIDIA","architecture":"Kepler","year":2012,"multiprocessors":8,"base_mhz":1006,"boost_mhz":1058,"fp32_gflops":3250.2,"fp64_gflops":135.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":192.3,"memory_gib":2,"l2_mib":0.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":195,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Tesla K10 (1 GPU)','{"gpu":"Tesla K10 (1 GPU)","aliases":"Tesla K10","vendor":"NVIDIA","architecture":"Kepler","year":2012,"multiprocessors":8,"base_mhz":745,"fp32_gflops":2288.6,"fp64_gflops":95.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":160,"memory_gib":4,"l2_mib":0.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":112.5,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"One chip of two; watts are half the board''s, and the PCIe link is shared"}','{}');
INSERT INTO card VALUES('Tesla K20X','{"gpu":"Tesla K20X","aliases":"Tesla K20Xm","vendor":"NVIDIA","architecture":"Kepler","year":2012,"multiprocessors":14,"base_mhz":732,"fp32_gflops":3935,"fp64_gflops":1312,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":250,"memory_gib":6,"l2_mib":1.5,"l3_mib":0,"pcie_width":16,"watts":235,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"PCIe generation unsettled: listed as 3, but the K20 on the same chip is 2"}','{}');
INSERT INTO card VALUES('Tesla K20c','{"gpu":"Tesla K20c","vendor":"NVIDIA","architecture":"Kepler","year":2012,"multiprocessors":13,"base_mhz":706,"boost_mhz":758,"fp32_gflops":3783.9,"fp64_gflops":1261.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":208,"memory_gib":5,"l2_mib":1.25,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":225,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"FP32 and FP64 derived at the boost clock. At the default 706 MHz they are 3524 and 1175"}','{}');
INSERT INTO card VALUES('GeForce GTX 780','{"gpu":"GeForce GTX 780","vendor":"NVIDIA","architecture":"Kepler","year":2013,"multiprocessors":12,"base_mhz":863,"boost_mhz":902,"fp32_gflops":4156.4,"fp64_gflops":173.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":288.4,"memory_gib":3,"l2_mib":1.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"Also listed at 230 W"}','{}');
INSERT INTO card VALUES('GeForce GTX 780 Ti','{"gpu":"GeForce GTX 780 Ti","vendor":"NVIDIA","architecture":"Kepler","year":2013,"multiprocessors":15,"base_mhz":876,"boost_mhz":928,"fp32_gflops":5345.3,"fp64_gflops":222.7,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":336.5,"memory_gib":3,"l2_mib":1.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks, watts: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"FP32 and FP64 derived at the boost clock. Also listed at 230 W"}','{}');
INSERT INTO card VALUES('GeForce GTX TITAN','{"gpu":"GeForce GTX TITAN","vendor":"NVIDIA","architecture":"Kepler","year":2013,"multiprocessors":14,"base_mhz":837,"boost_mhz":876,"fp32_gflops":4709.4,"fp64_gflops":1569.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":288.4,"memory_gib":6,"l2_mib":1.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks, watts: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"FP32 and FP64 derived at the boost clock. Also listed at 230 W. Full FP64 rate needs the driver''s double-precision mode"}','{}');
INSERT INTO card VALUES('Tesla K20m','{"gpu":"Tesla K20m","vendor":"NVIDIA","architecture":"Kepler","year":2013,"multiprocessors":13,"base_mhz":706,"boost_mhz":758,"fp32_gflops":3783.9,"fp64_gflops":1261.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":208,"memory_gib":5,"l2_mib":1.25,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":225,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; boost: voidful/gpu-info-api@03a6b34:gpu.json","notes":"FP32 and FP64 derived at the boost clock. At the default 706 MHz they are 3524 and 1175"}','{}');
INSERT INTO card VALUES('Tesla K40','{"gpu":"Tesla K40","aliases":"Tesla K40c|Tesla K40m","vendor":"NVIDIA","architecture":"Kepler","year":2013,"multiprocessors":15,"base_mhz":745,"boost_mhz":875,"fp32_gflops":5040,"fp64_gflops":1680,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":288,"memory_gib":12,"l2_mib":1.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":235,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"The default clock is the base clock; also listed at 245 W"}','{}');
INSERT INTO card VALUES('GeForce GTX 750','{"gpu":"GeForce GTX 750","vendor":"NVIDIA","architecture":"Maxwell","year":2014,"multiprocessors":4,"base_mhz":1020,"boost_mhz":1085,"fp32_gflops":1111,"fp64_gflops":34.7,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":80,"memory_gib":1,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":55,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"FP32 and FP64 derived at the boost clock"}','{}');
INSERT INTO card VALUES('GeForce GTX 970','{"gpu":"GeForce GTX 970","vendor":"NVIDIA","architecture":"Maxwell","year":2014,"multiprocessors":13,"base_mhz":1050,"boost_mhz":1178,"fp32_gflops":3920.4,"fp64_gflops":122.5,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":196.3,"memory_gib":4,"l2_mib":1.75,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":145,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; L2, bandwidth, watts: voidful/gpu-info-api@03a6b34:gpu.json","notes":"The last 0.5 GiB runs at 28 GB/s; 2 MiB of L2 in some lists is the whole die"}','{}');
INSERT INTO card VALUES('GeForce GTX 980','{"gpu":"GeForce GTX 980","vendor":"NVIDIA","architecture":"Maxwell","year":2014,"multiprocessors":16,"base_mhz":1126,"boost_mhz":1216,"fp32_gflops":4980.7,"fp64_gflops":155.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":224.3,"memory_gib":4,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":165,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('GeForce GTX TITAN Black','{"gpu":"GeForce GTX TITAN Black","vendor":"NVIDIA","architecture":"Kepler","year":2014,"multiprocessors":15,"base_mhz":889,"boost_mhz":980,"fp32_gflops":5644.8,"fp64_gflops":1881.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":336,"memory_gib":6,"l2_mib":1.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"Also listed at 230 W. Full FP64 rate needs the driver''s double-precision mode"}','{}');
INSERT INTO card VALUES('Quadro K620','{"gpu":"Quadro K620","vendor":"NVIDIA","architecture":"Maxwell","year":2014,"multiprocessors":3,"base_mhz":1058,"boost_mhz":1124,"fp32_gflops":863.2,"fp64_gflops":27,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":28.8,"memory_gib":2,"l2_mib":2,"l3_mib":0,"pcie_generation":2,"pcie_width":16,"watts":45,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; boost: krrishnarraj/clpeak@18c668f:results/old/NVIDIA_CUDA/Quadro_K620.log","notes":"Also listed at 1000 MHz (768 GFLOP/s); the driver reports 1124"}','{}');
INSERT INTO card VALUES('Tesla K80 (1 GPU)','{"gpu":"Tesla K80 (1 GPU)","aliases":"Tesla K80","vendor":"NVIDIA","architecture":"Kepler","year":2014,"multiprocessors":13,"base_mhz":560,"boost_mhz":875,"fp32_gflops":4368,"fp64_gflops":1456,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":240,"memory_gib":12,"l2_mib":1.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":150,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"One chip of two; watts are half the board''s, and the PCIe link is shared; the driver may report 823 MHz"}','{}');
INSERT INTO card VALUES('GeForce GTX 960','{"gpu":"GeForce GTX 960","vendor":"NVIDIA","architecture":"Maxwell","year":2015,"multiprocessors":8,"base_mhz":1127,"boost_mhz":1178,"fp32_gflops":2412.5,"fp64_gflops":75.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":112.1,"memory_gib":2,"l2_mib":1,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":120,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('GeForce GTX 980 Ti','{"gpu":"GeForce GTX 980 Ti","vendor":"NVIDIA","architecture":"Maxwell","year":2015,"multiprocessors":22,"base_mhz":1000,"boost_mhz":1075,"fp32_gflops":6054.4,"fp64_gflops":189.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":336.5,"memory_gib":6,"l2_mib":3,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('GeForce GTX TITAN X','{"gpu":"GeForce GTX TITAN X","vendor":"NVIDIA","architecture":"Maxwell","year":2015,"multiprocessors":24,"base_mhz":1000,"boost_mhz":1075,"fp32_gflops":6604.8,"fp64_gflops":206.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":336.5,"memory_gib":12,"l2_mib":3,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Tesla M40','{"gpu":"Tesla M40","vendor":"NVIDIA","architecture":"Maxwell","year":2015,"multiprocessors":24,"base_mhz":948,"boost_mhz":1112,"fp32_gflops":6832.1,"fp64_gflops":213.5,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":288.4,"memory_gib":12,"l2_mib":3,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Tesla M60 (1 GPU)','{"gpu":"Tesla M60 (1 GPU)","aliases":"Tesla M60","vendor":"NVIDIA","architecture":"Maxwell","year":2015,"multiprocessors":16,"boost_mhz":1178,"fp32_gflops":4825.1,"fp64_gflops":150.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":160.4,"memory_gib":8,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":150,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"One chip of two; watts are half the board''s, and the PCIe link is shared. Base clock listed as 557 and 899 MHz"}','{}');
INSERT INTO card VALUES('GeForce GTX 1050 Ti','{"gpu":"GeForce GTX 1050 Ti","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":6,"base_mhz":1291,"boost_mhz":1392,"fp32_gflops":2138.1,"fp64_gflops":66.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":112.1,"memory_gib":4,"l2_mib":1,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":75,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('GeForce GTX 1060 3GB','{"gpu":"GeForce GTX 1060 3GB","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":9,"base_mhz":1506,"boost_mhz":1708,"fp32_gflops":3935.2,"fp64_gflops":122.9,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":192,"memory_gib":3,"l2_mib":1.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":120,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('GeForce GTX 1060 6GB','{"gpu":"GeForce GTX 1060 6GB","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":10,"base_mhz":1506,"boost_mhz":1709,"fp32_gflops":4375,"fp64_gflops":136.7,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":192.2,"memory_gib":6,"l2_mib":1.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":120,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"A later version has 216 GB/s"}','{}');
INSERT INTO card VALUES('GeForce GTX 1070','{"gpu":"GeForce GTX 1070","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":15,"base_mhz":1506,"boost_mhz":1683,"fp32_gflops":6462.7,"fp64_gflops":202,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":256.3,"memory_gib":8,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":150,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('GeForce GTX 1080','{"gpu":"GeForce GTX 1080","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":20,"base_mhz":1607,"boost_mhz":1733,"fp32_gflops":8872.9,"fp64_gflops":277.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":320,"memory_gib":8,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":180,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Quadro GP100','{"gpu":"Quadro GP100","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":56,"base_mhz":1304,"boost_mhz":1443,"fp32_gflops":10343,"fp64_gflops":5171.7,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":732.2,"memory_gib":16,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":235,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Quadro P5000','{"gpu":"Quadro P5000","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":20,"base_mhz":1607,"boost_mhz":1733,"fp32_gflops":8873,"fp64_gflops":277.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":288.5,"memory_gib":16,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":180,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Quadro P6000','{"gpu":"Quadro P6000","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":30,"base_mhz":1506,"boost_mhz":1645,"fp32_gflops":12634,"fp64_gflops":394.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":432.8,"memory_gib":24,"l2_mib":3,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; clock, L2: caps-tum/mt4g@4cc5566:sample_results/Quadro P6000.json"}','{}');
INSERT INTO card VALUES('TITAN X (Pascal)','{"gpu":"TITAN X (Pascal)","aliases":"TITAN X","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":28,"base_mhz":1417,"boost_mhz":1531,"fp32_gflops":10974,"fp64_gflops":342.9,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":480.4,"memory_gib":12,"l2_mib":3,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Tesla P100 PCIe 12GB','{"gpu":"Tesla P100 PCIe 12GB","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":56,"base_mhz":1126,"boost_mhz":1303,"fp32_gflops":9339.9,"fp64_gflops":4670,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":549.1,"memory_gib":12,"l2_mib":3,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; clocks: voidful/gpu-info-api@03a6b34:gpu.json","notes":"Also listed at 1190 to 1329 MHz"}','{}');
INSERT INTO card VALUES('Tesla P100 PCIe 16GB','{"gpu":"Tesla P100 PCIe 16GB","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":56,"base_mhz":1126,"boost_mhz":1303,"fp32_gflops":9340,"fp64_gflops":4670,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":732,"memory_gib":16,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"Also listed at 1190 to 1329 MHz"}','{}');
INSERT INTO card VALUES('Tesla P100 SXM2','{"gpu":"Tesla P100 SXM2","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":56,"base_mhz":1328,"boost_mhz":1480,"fp32_gflops":10610,"fp64_gflops":5304,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":732,"memory_gib":16,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Tesla P4','{"gpu":"Tesla P4","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":20,"boost_mhz":1063,"fp32_gflops":5442.6,"fp64_gflops":170.1,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":192.3,"memory_gib":8,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":75,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; boost: voidful/gpu-info-api@03a6b34:gpu.json","notes":"Also listed with an 1114 MHz boost (5704 GFLOP/s); base clock disputed"}','{}');
INSERT INTO card VALUES('Tesla P40','{"gpu":"Tesla P40","vendor":"NVIDIA","architecture":"Pascal","year":2016,"multiprocessors":30,"base_mhz":1303,"boost_mhz":1531,"fp32_gflops":11760,"fp64_gflops":367.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":345.6,"memory_gib":24,"l2_mib":3,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('GeForce GTX 1080 Ti','{"gpu":"GeForce GTX 1080 Ti","vendor":"NVIDIA","architecture":"Pascal","year":2017,"multiprocessors":28,"base_mhz":1480,"boost_mhz":1582,"fp32_gflops":11340,"fp64_gflops":354.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":484,"memory_gib":11,"l2_mib":2.75,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('Quadro P4000','{"gpu":"Quadro P4000","vendor":"NVIDIA","architecture":"Pascal","year":2017,"multiprocessors":14,"base_mhz":1202,"boost_mhz":1480,"fp32_gflops":5304.3,"fp64_gflops":165.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":243.3,"memory_gib":8,"l2_mib":2,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":105,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('TITAN V','{"gpu":"TITAN V","vendor":"NVIDIA","architecture":"Volta","year":2017,"multiprocessors":80,"base_mhz":1200,"boost_mhz":1455,"fp32_gflops":14899,"fp64_gflops":7449.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":119194,"memory_gbs":652.8,"memory_gib":12,"l2_mib":4.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"Matrix peak derived as 8 x FP32, the rate of the Tesla V100"}','{}');
INSERT INTO card VALUES('TITAN Xp','{"gpu":"TITAN Xp","vendor":"NVIDIA","architecture":"Pascal","year":2017,"multiprocessors":30,"base_mhz":1405,"boost_mhz":1582,"fp32_gflops":12150,"fp64_gflops":379.7,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":547.7,"memory_gib":12,"l2_mib":3,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; FP64 ratio: ProjectPhysX/OpenCL-Benchmark@4694a5b:README.md","notes":"FP64 is 1/32 of FP32, as measured; 355.2 in some lists does not fit"}','{}');
INSERT INTO card VALUES('Tesla V100 PCIe','{"gpu":"Tesla V100 PCIe","vendor":"NVIDIA","architecture":"Volta","year":2017,"multiprocessors":80,"base_mhz":1245,"boost_mhz":1380,"fp32_gflops":14131,"fp64_gflops":7065.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":112000,"memory_gbs":900,"memory_gib":16,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; boost, L2: caps-tum/mt4g@4cc5566:sample_results/Tesla V100-PCIE-16GB.json; matrix, bandwidth, watts: gmasse/gpu-specs@578a5d7:data/specs.json"}','{}');
INSERT INTO card VALUES('Tesla V100 SXM2','{"gpu":"Tesla V100 SXM2","vendor":"NVIDIA","architecture":"Volta","year":2017,"multiprocessors":80,"boost_mhz":1530,"fp32_gflops":15667,"fp64_gflops":7833.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":125000,"memory_gbs":900,"memory_gib":16,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; FP32, FP64, matrix, bandwidth, watts: gmasse/gpu-specs@578a5d7:data/specs.json","notes":"Early lists give 1455 MHz (14900 and 7450 GFLOP/s)"}','{}');
INSERT INTO card VALUES('GeForce RTX 2070','{"gpu":"GeForce RTX 2070","vendor":"NVIDIA","architecture":"Turing","year":2018,"multiprocessors":36,"base_mhz":1410,"boost_mhz":1620,"fp32_gflops":7465,"fp64_gflops":233.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":29860,"memory_gbs":448,"memory_gib":8,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":175,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 2080','{"gpu":"GeForce RTX 2080","vendor":"NVIDIA","architecture":"Turing","year":2018,"multiprocessors":46,"base_mhz":1515,"boost_mhz":1710,"fp32_gflops":10070,"fp64_gflops":314.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":40280,"memory_gbs":448,"memory_gib":8,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":215,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 2080 Ti','{"gpu":"GeForce RTX 2080 Ti","vendor":"NVIDIA","architecture":"Turing","year":2018,"multiprocessors":68,"base_mhz":1350,"boost_mhz":1545,"fp32_gflops":13450,"fp64_gflops":420.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":53800,"memory_gbs":616,"memory_gib":11,"l2_mib":5.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('Quadro GV100','{"gpu":"Quadro GV100","vendor":"NVIDIA","architecture":"Volta","year":2018,"multiprocessors":80,"base_mhz":1132,"boost_mhz":1627,"fp32_gflops":16660,"fp64_gflops":7400,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":133280,"memory_gbs":870,"memory_gib":32,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"ProjectPhysX/FluidX3D@8986874:README.md; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; FP64: an NVIDIA developer forum thread; measured: krrishnarraj/clpeak@18c668f:results/old/NVIDIA_CUDA/Quadro_GV100.log","notes":"Matrix peak derived as 8 x FP32, the rate of the Tesla V100. FP64 is the quoted 7400 (7212 measured); half of FP32 at boost would be 8330"}','{}');
INSERT INTO card VALUES('Quadro P620','{"gpu":"Quadro P620","vendor":"NVIDIA","architecture":"Pascal","year":2018,"multiprocessors":4,"base_mhz":1266,"boost_mhz":1354,"fp32_gflops":1386.5,"fp64_gflops":43.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":80.13,"memory_gib":2,"l2_mib":1,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":40,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks, bandwidth: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"FP32 and FP64 derived at the boost clock; bandwidth is also listed as 64 GB/s, and a faster-clocked card measured 84"}','{}');
INSERT INTO card VALUES('Quadro RTX 4000','{"gpu":"Quadro RTX 4000","vendor":"NVIDIA","architecture":"Turing","year":2018,"multiprocessors":36,"base_mhz":1005,"boost_mhz":1545,"fp32_gflops":7119.4,"fp64_gflops":222.5,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":56955,"memory_gbs":416,"memory_gib":8,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":160,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peak derived as 8 x FP32"}','{}');
INSERT INTO card VALUES('Quadro RTX 5000','{"gpu":"Quadro RTX 5000","vendor":"NVIDIA","architecture":"Turing","year":2018,"multiprocessors":48,"base_mhz":1620,"boost_mhz":1815,"fp32_gflops":11151,"fp64_gflops":348.5,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":89211,"memory_gbs":448,"memory_gib":16,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":230,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peak derived as 8 x FP32"}','{}');
INSERT INTO card VALUES('Quadro RTX 6000','{"gpu":"Quadro RTX 6000","vendor":"NVIDIA","architecture":"Turing","year":2018,"multiprocessors":72,"base_mhz":1440,"boost_mhz":1770,"fp32_gflops":16312,"fp64_gflops":509.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":130499,"memory_gbs":672,"memory_gib":24,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":260,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peak derived as 8 x FP32"}','{}');
INSERT INTO card VALUES('Quadro RTX 8000','{"gpu":"Quadro RTX 8000","aliases":"RTX 8000","vendor":"NVIDIA","architecture":"Turing","year":2018,"multiprocessors":72,"base_mhz":1395,"boost_mhz":1770,"fp32_gflops":16312,"fp64_gflops":509.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":130499,"memory_gbs":672,"memory_gib":48,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":260,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peak derived as 8 x FP32"}','{}');
INSERT INTO card VALUES('TITAN RTX','{"gpu":"TITAN RTX","vendor":"NVIDIA","architecture":"Turing","year":2018,"multiprocessors":72,"base_mhz":1350,"boost_mhz":1770,"fp32_gflops":16312,"fp64_gflops":509.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":130499,"memory_gbs":672,"memory_gib":24,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":280,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peak derived as 8 x FP32"}','{}');
INSERT INTO card VALUES('Tesla T4','{"gpu":"Tesla T4","vendor":"NVIDIA","architecture":"Turing","year":2018,"multiprocessors":40,"base_mhz":585,"boost_mhz":1590,"fp32_gflops":8100,"fp64_gflops":254.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":65000,"memory_gbs":320,"memory_gib":16,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":70,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix: 152334H/gpu-table@8a01f05:gpu_consts.py; measured: krrishnarraj/clpeak@18c668f:results/old/NVIDIA_CUDA/Tesla_T4.log","notes":"FP64 is 1/32 of FP32 (256 measured); bandwidth is also listed as 300 GB/s"}','{}');
INSERT INTO card VALUES('Tesla V100 PCIe 32GB','{"gpu":"Tesla V100 PCIe 32GB","vendor":"NVIDIA","architecture":"Volta","year":2018,"multiprocessors":80,"base_mhz":1230,"boost_mhz":1380,"fp32_gflops":14131,"fp64_gflops":7065.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":112000,"memory_gbs":900,"memory_gib":32,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix, bandwidth, watts: gmasse/gpu-specs@578a5d7:data/specs.json"}','{}');
INSERT INTO card VALUES('Tesla V100 SXM2 32GB','{"gpu":"Tesla V100 SXM2 32GB","vendor":"NVIDIA","architecture":"Volta","year":2018,"multiprocessors":80,"base_mhz":1290,"boost_mhz":1530,"fp32_gflops":15667,"fp64_gflops":7833.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":125000,"memory_gbs":900,"memory_gib":32,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":300,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; FP32, FP64, matrix, bandwidth, watts: gmasse/gpu-specs@578a5d7:data/specs.json"}','{}');
INSERT INTO card VALUES('Tesla V100 SXM3 32GB','{"gpu":"Tesla V100 SXM3 32GB","aliases":"Tesla V100-SXM3-32GB-H","vendor":"NVIDIA","architecture":"Volta","year":2018,"multiprocessors":80,"base_mhz":1380,"boost_mhz":1597,"fp32_gflops":16353,"fp64_gflops":8176.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":130826,"memory_gbs":981,"memory_gib":32,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"The DGX-2H''s -H module may clock higher than these figures; power unsettled. Matrix peak derived as 8 x FP32, the rate of the Tesla V100"}','{}');
INSERT INTO card VALUES('GeForce GTX 1650','{"gpu":"GeForce GTX 1650","vendor":"NVIDIA","architecture":"Turing","year":2019,"multiprocessors":14,"base_mhz":1485,"boost_mhz":1665,"fp32_gflops":2983.7,"fp64_gflops":93.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":128.1,"memory_gib":4,"l2_mib":1,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":75,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"GDDR5 version; the GDDR6 one has 192 GB/s"}','{}');
INSERT INTO card VALUES('GeForce GTX 1660 Ti','{"gpu":"GeForce GTX 1660 Ti","vendor":"NVIDIA","architecture":"Turing","year":2019,"multiprocessors":24,"base_mhz":1500,"boost_mhz":1770,"fp32_gflops":5437.4,"fp64_gflops":169.9,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":0,"memory_gbs":288,"memory_gib":6,"l2_mib":1.5,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":120,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('GeForce RTX 2060','{"gpu":"GeForce RTX 2060","vendor":"NVIDIA","architecture":"Turing","year":2019,"multiprocessors":30,"base_mhz":1365,"boost_mhz":1680,"fp32_gflops":6451.2,"fp64_gflops":201.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":25805,"memory_gbs":336,"memory_gib":6,"l2_mib":3,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":160,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate. 6 GB version; the 12 GB one has 34 multiprocessors"}','{}');
INSERT INTO card VALUES('GeForce RTX 2070 Super','{"gpu":"GeForce RTX 2070 Super","vendor":"NVIDIA","architecture":"Turing","year":2019,"multiprocessors":40,"base_mhz":1605,"boost_mhz":1770,"fp32_gflops":9062.4,"fp64_gflops":283.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":36250,"memory_gbs":448,"memory_gib":8,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":215,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 2080 Super','{"gpu":"GeForce RTX 2080 Super","vendor":"NVIDIA","architecture":"Turing","year":2019,"multiprocessors":48,"base_mhz":1650,"boost_mhz":1815,"fp32_gflops":11150,"fp64_gflops":348.5,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":44600,"memory_gbs":496,"memory_gib":8,"l2_mib":4,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('Tesla V100S PCIe 32GB','{"gpu":"Tesla V100S PCIe 32GB","aliases":"Tesla V100S","vendor":"NVIDIA","architecture":"Volta","year":2019,"multiprocessors":80,"base_mhz":1245,"boost_mhz":1597,"fp32_gflops":16353,"fp64_gflops":8176.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":0,"matrix_fp16_gflops":130000,"memory_gbs":1134,"memory_gib":32,"l2_mib":6,"l3_mib":0,"pcie_generation":3,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix, bandwidth: gmasse/gpu-specs@578a5d7:data/specs.json"}','{}');
INSERT INTO card VALUES('A100 PCIe 40GB','{"gpu":"A100 PCIe 40GB","vendor":"NVIDIA","architecture":"Ampere","year":2020,"multiprocessors":108,"base_mhz":765,"boost_mhz":1410,"fp32_gflops":19500,"fp64_gflops":9700,"matrix_fp64_gflops":19500,"matrix_tf32_gflops":156000,"matrix_fp16_gflops":312000,"memory_gbs":1555,"memory_gib":40,"l2_mib":40,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix: gmasse/gpu-specs@578a5d7:data/specs.json; L2: caps-tum/mt4g@4cc5566:sample_results/NVIDIA A100-PCIE-40GB.json"}','{}');
INSERT INTO card VALUES('A100 SXM4 40GB','{"gpu":"A100 SXM4 40GB","vendor":"NVIDIA","architecture":"Ampere","year":2020,"multiprocessors":108,"base_mhz":1095,"boost_mhz":1410,"fp32_gflops":19500,"fp64_gflops":9700,"matrix_fp64_gflops":19500,"matrix_tf32_gflops":156000,"matrix_fp16_gflops":312000,"memory_gbs":1555,"memory_gib":40,"l2_mib":40,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":400,"source":"gmasse/gpu-specs@578a5d7:data/specs.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json"}','{}');
INSERT INTO card VALUES('A100 SXM4 80GB','{"gpu":"A100 SXM4 80GB","vendor":"NVIDIA","architecture":"Ampere","year":2020,"multiprocessors":108,"base_mhz":1275,"boost_mhz":1410,"fp32_gflops":19500,"fp64_gflops":9700,"matrix_fp64_gflops":19500,"matrix_tf32_gflops":156000,"matrix_fp16_gflops":312000,"memory_gbs":2039,"memory_gib":80,"l2_mib":40,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":400,"source":"gmasse/gpu-specs@578a5d7:data/specs.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; L2: thamada/nvidia-smi@c4c8a46:gls/A100SXMx4_deviceQuery.py"}','{}');
INSERT INTO card VALUES('A40','{"gpu":"A40","vendor":"NVIDIA","architecture":"Ampere","year":2020,"multiprocessors":84,"base_mhz":1305,"boost_mhz":1740,"fp32_gflops":37420,"fp64_gflops":584.7,"matrix_fp64_gflops":0,"matrix_tf32_gflops":74840,"matrix_fp16_gflops":149680,"memory_gbs":695.8,"memory_gib":48,"l2_mib":6,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; L2: thamada/nvidia-smi@c4c8a46:gls/A40x10_deviceQuery.py","notes":"Matrix peaks derived as 4 x and 2 x FP32. FP64 is 1/64 of FP32, as on other GA10x cards; some lists give 1/32"}','{}');
INSERT INTO card VALUES('GeForce RTX 3060 Ti','{"gpu":"GeForce RTX 3060 Ti","vendor":"NVIDIA","architecture":"Ampere","year":2020,"multiprocessors":38,"base_mhz":1410,"boost_mhz":1665,"fp32_gflops":16197,"fp64_gflops":253.1,"matrix_fp64_gflops":0,"matrix_tf32_gflops":16197,"matrix_fp16_gflops":32394,"memory_gbs":448,"memory_gib":8,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":200,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate. L2 is disputed: lists give 4 MiB and drivers report 3; the GDDR6X version has 608 GB/s"}','{}');
INSERT INTO card VALUES('GeForce RTX 3070','{"gpu":"GeForce RTX 3070","vendor":"NVIDIA","architecture":"Ampere","year":2020,"multiprocessors":46,"base_mhz":1500,"boost_mhz":1725,"fp32_gflops":20310,"fp64_gflops":318,"matrix_fp64_gflops":0,"matrix_tf32_gflops":20310,"matrix_fp16_gflops":40620,"memory_gbs":448,"memory_gib":8,"l2_mib":4,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":220,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 3080','{"gpu":"GeForce RTX 3080","vendor":"NVIDIA","architecture":"Ampere","year":2020,"multiprocessors":68,"base_mhz":1440,"boost_mhz":1710,"fp32_gflops":29770,"fp64_gflops":465,"matrix_fp64_gflops":0,"matrix_tf32_gflops":29770,"matrix_fp16_gflops":59540,"memory_gbs":760,"memory_gib":10,"l2_mib":5,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":320,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate. 10 GB version; the 12 GB one has 70 multiprocessors and 912 GB/s"}','{}');
INSERT INTO card VALUES('GeForce RTX 3090','{"gpu":"GeForce RTX 3090","vendor":"NVIDIA","architecture":"Ampere","year":2020,"multiprocessors":82,"base_mhz":1395,"boost_mhz":1695,"fp32_gflops":35580,"fp64_gflops":558,"matrix_fp64_gflops":0,"matrix_tf32_gflops":35580,"matrix_fp16_gflops":71160,"memory_gbs":935.8,"memory_gib":24,"l2_mib":6,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":350,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; L2: thamada/nvidia-smi@c4c8a46:gls/RTX3090_deviceQuery.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('RTX A6000','{"gpu":"RTX A6000","vendor":"NVIDIA","architecture":"Ampere","year":2020,"multiprocessors":84,"base_mhz":1410,"boost_mhz":1800,"fp32_gflops":38710,"fp64_gflops":604.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":77420,"matrix_fp16_gflops":154840,"memory_gbs":768,"memory_gib":48,"l2_mib":6,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived as 4 x and 2 x FP32"}','{}');
INSERT INTO card VALUES('A10','{"gpu":"A10","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":72,"base_mhz":885,"boost_mhz":1695,"fp32_gflops":31240,"fp64_gflops":488.1,"matrix_fp64_gflops":0,"matrix_tf32_gflops":62480,"matrix_fp16_gflops":124960,"memory_gbs":600,"memory_gib":24,"l2_mib":6,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":150,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; FP64: gmasse/gpu-specs@578a5d7:data/specs.json","notes":"Matrix peaks derived as 4 x and 2 x FP32. FP64 is 1/64 of FP32, as on other GA10x cards; some lists give 1/32"}','{}');
INSERT INTO card VALUES('A100 PCIe 80GB','{"gpu":"A100 PCIe 80GB","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":108,"base_mhz":1065,"boost_mhz":1410,"fp32_gflops":19500,"fp64_gflops":9700,"matrix_fp64_gflops":19500,"matrix_tf32_gflops":156000,"matrix_fp16_gflops":312000,"memory_gbs":1935,"memory_gib":80,"l2_mib":40,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"gmasse/gpu-specs@578a5d7:data/specs.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; L2: openxla/xla@4336d12:xla/backends/gpu/target_config/specs/a100_pcie_80.txtpb","notes":"80 MiB of L2 in some lists is wrong"}','{}');
INSERT INTO card VALUES('A16 (1 GPU)','{"gpu":"A16 (1 GPU)","aliases":"NVIDIA A16","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":10,"base_mhz":1312,"boost_mhz":1755,"fp32_gflops":4492.8,"fp64_gflops":70.2,"matrix_fp64_gflops":0,"matrix_tf32_gflops":8985.6,"matrix_fp16_gflops":17971,"memory_gbs":200.1,"memory_gib":16,"l2_mib":2,"l3_mib":0,"pcie_generation":4,"watts":62.5,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: voidful/gpu-info-api@03a6b34:gpu.json","notes":"Matrix peaks derived as 4 x and 2 x FP32. FP64 is 1/64 of FP32, as on other GA10x cards; some lists give 1/32. One chip of four; watts are a quarter of the board''s; link width per chip unsettled"}','{}');
INSERT INTO card VALUES('A2','{"gpu":"A2","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":10,"base_mhz":1440,"boost_mhz":1770,"fp32_gflops":4531.2,"fp64_gflops":70.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":9062.4,"matrix_fp16_gflops":18125,"memory_gbs":200.1,"memory_gib":16,"l2_mib":2,"l3_mib":0,"pcie_generation":4,"pcie_width":8,"watts":60,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: voidful/gpu-info-api@03a6b34:gpu.json","notes":"Matrix peaks derived as 4 x and 2 x FP32. FP64 is 1/64 of FP32, as on other GA10x cards; some lists give 1/32"}','{}');
INSERT INTO card VALUES('A30','{"gpu":"A30","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":56,"base_mhz":930,"boost_mhz":1440,"fp32_gflops":10320,"fp64_gflops":5161,"matrix_fp64_gflops":10320,"matrix_tf32_gflops":82550,"matrix_fp16_gflops":165100,"memory_gbs":933.1,"memory_gib":24,"l2_mib":24,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":165,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json","notes":"FP64 and TF32 matrix peaks derived at the A100''s ratios"}','{}');
INSERT INTO card VALUES('GeForce RTX 3060 12GB','{"gpu":"GeForce RTX 3060 12GB","aliases":"GeForce RTX 3060","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":28,"base_mhz":1320,"boost_mhz":1777,"fp32_gflops":12740,"fp64_gflops":199,"matrix_fp64_gflops":0,"matrix_tf32_gflops":12740,"matrix_fp16_gflops":25480,"memory_gbs":360,"memory_gib":12,"l2_mib":2.25,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":170,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; L2: lshmouse/ai-playground@8d53c66:experimental/cuda_example/README.md","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate. L2 as the driver reports it (lists give 3 MiB); the 8 GB card has the same driver name and 240 GB/s"}','{}');
INSERT INTO card VALUES('GeForce RTX 3070 Ti','{"gpu":"GeForce RTX 3070 Ti","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":48,"base_mhz":1575,"boost_mhz":1770,"fp32_gflops":21750,"fp64_gflops":339.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":21750,"matrix_fp16_gflops":43500,"memory_gbs":608.3,"memory_gib":8,"l2_mib":4,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":290,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 3080 Ti','{"gpu":"GeForce RTX 3080 Ti","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":80,"base_mhz":1365,"boost_mhz":1665,"fp32_gflops":34099,"fp64_gflops":532.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":34099,"matrix_fp16_gflops":68198,"memory_gbs":912.4,"memory_gib":12,"l2_mib":6,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":350,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('RTX A2000','{"gpu":"RTX A2000","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":26,"base_mhz":562,"boost_mhz":1200,"fp32_gflops":7987.2,"fp64_gflops":124.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":15974,"matrix_fp16_gflops":31949,"memory_gbs":288,"memory_gib":6,"l2_mib":3,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":70,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived as 4 x and 2 x FP32"}','{}');
INSERT INTO card VALUES('RTX A4000','{"gpu":"RTX A4000","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":48,"base_mhz":735,"boost_mhz":1560,"fp32_gflops":19169,"fp64_gflops":299.5,"matrix_fp64_gflops":0,"matrix_tf32_gflops":38339,"matrix_fp16_gflops":76677,"memory_gbs":448,"memory_gib":16,"l2_mib":4,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":140,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived as 4 x and 2 x FP32"}','{}');
INSERT INTO card VALUES('RTX A5000','{"gpu":"RTX A5000","vendor":"NVIDIA","architecture":"Ampere","year":2021,"multiprocessors":64,"base_mhz":1170,"boost_mhz":1695,"fp32_gflops":27771,"fp64_gflops":433.9,"matrix_fp64_gflops":0,"matrix_tf32_gflops":55542,"matrix_fp16_gflops":111084,"memory_gbs":768,"memory_gib":24,"l2_mib":6,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":230,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived as 4 x and 2 x FP32"}','{}');
INSERT INTO card VALUES('A800 SXM4 80GB','{"gpu":"A800 SXM4 80GB","vendor":"NVIDIA","architecture":"Ampere","year":2022,"multiprocessors":108,"base_mhz":1155,"boost_mhz":1410,"fp32_gflops":19500,"fp64_gflops":9700,"matrix_fp64_gflops":19500,"matrix_tf32_gflops":156000,"matrix_fp16_gflops":312000,"memory_gbs":2039,"memory_gib":80,"l2_mib":40,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":400,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; A100 peaks: gmasse/gpu-specs@578a5d7:data/specs.json","notes":"An A100 with slower NVLink; peaks taken from the A100 SXM4 80GB"}','{}');
INSERT INTO card VALUES('GeForce RTX 3090 Ti','{"gpu":"GeForce RTX 3090 Ti","vendor":"NVIDIA","architecture":"Ampere","year":2022,"multiprocessors":84,"base_mhz":1560,"boost_mhz":1860,"fp32_gflops":39997,"fp64_gflops":625,"matrix_fp64_gflops":0,"matrix_tf32_gflops":39997,"matrix_fp16_gflops":79995,"memory_gbs":1008,"memory_gib":24,"l2_mib":6,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":450,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; bandwidth: voidful/gpu-info-api@03a6b34:gpu.json","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 4080','{"gpu":"GeForce RTX 4080","vendor":"NVIDIA","architecture":"Ada","year":2022,"multiprocessors":76,"base_mhz":2210,"boost_mhz":2505,"fp32_gflops":48700,"fp64_gflops":761,"matrix_fp64_gflops":0,"matrix_tf32_gflops":48700,"matrix_fp16_gflops":97400,"memory_gbs":717,"memory_gib":16,"l2_mib":64,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":320,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 4090','{"gpu":"GeForce RTX 4090","vendor":"NVIDIA","architecture":"Ada","year":2022,"multiprocessors":128,"base_mhz":2235,"boost_mhz":2520,"fp32_gflops":82600,"fp64_gflops":1291,"matrix_fp64_gflops":0,"matrix_tf32_gflops":82600,"matrix_fp16_gflops":165200,"memory_gbs":1008,"memory_gib":24,"l2_mib":72,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":450,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; L2: thamada/nvidia-smi@c4c8a46:gls/RTX4090_deviceQuery.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('H100 PCIe','{"gpu":"H100 PCIe","vendor":"NVIDIA","architecture":"Hopper","year":2022,"multiprocessors":114,"base_mhz":1065,"boost_mhz":1755,"fp32_gflops":51200,"fp64_gflops":25600,"matrix_fp64_gflops":51200,"matrix_tf32_gflops":378000,"matrix_fp16_gflops":756000,"memory_gbs":2039,"memory_gib":80,"l2_mib":50,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":350,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix: Lightning-AI/pytorch-lightning@7f0c343:src/lightning/fabric/utilities/throughput.py; FP64 matrix: gmasse/gpu-specs@578a5d7:data/specs.json"}','{}');
INSERT INTO card VALUES('H100 SXM','{"gpu":"H100 SXM","aliases":"NVIDIA H100 80GB HBM3|H100 HBM3|H100 SXM HBM3","vendor":"NVIDIA","architecture":"Hopper","year":2022,"multiprocessors":132,"base_mhz":1065,"boost_mhz":1980,"fp32_gflops":66900,"fp64_gflops":33500,"matrix_fp64_gflops":66900,"matrix_tf32_gflops":494700,"matrix_fp16_gflops":989400,"memory_gbs":3352,"memory_gib":80,"l2_mib":50,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":700,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix: https://glennklockwood.com/garden/processors/h100; L2: thamada/nvidia-smi@c4c8a46:gls/H100SXMx8_deviceQuery.py","notes":"Base clock is also listed as 1590 MHz"}','{}');
INSERT INTO card VALUES('L40','{"gpu":"L40","vendor":"NVIDIA","architecture":"Ada","year":2022,"multiprocessors":142,"base_mhz":735,"boost_mhz":2490,"fp32_gflops":90520,"fp64_gflops":1414,"matrix_fp64_gflops":0,"matrix_tf32_gflops":90500,"matrix_fp16_gflops":181000,"memory_gbs":864,"memory_gib":48,"l2_mib":96,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix: Lightning-AI/pytorch-lightning@7f0c343:src/lightning/fabric/utilities/throughput.py","notes":"Matrix peaks are half the L40S''s; one list gives 362 TFLOP/s of FP16"}','{}');
INSERT INTO card VALUES('RTX 6000 Ada','{"gpu":"RTX 6000 Ada","vendor":"NVIDIA","architecture":"Ada","year":2022,"multiprocessors":142,"base_mhz":915,"boost_mhz":2505,"fp32_gflops":91060,"fp64_gflops":1423,"matrix_fp64_gflops":0,"matrix_tf32_gflops":182120,"matrix_fp16_gflops":364240,"memory_gbs":960,"memory_gib":48,"l2_mib":96,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; L2: thamada/nvidia-smi@c4c8a46:gls/RTX6000Ada_x8_deviceQuery.py","notes":"Matrix peaks derived as 4 x and 2 x FP32"}','{}');
INSERT INTO card VALUES('GH200 96GB','{"gpu":"GH200 96GB","aliases":"NVIDIA GH200 120GB|NVIDIA GH200 480GB","vendor":"NVIDIA","architecture":"Hopper","year":2023,"fp32_gflops":66910,"fp64_gflops":33450,"matrix_fp64_gflops":66900,"matrix_tf32_gflops":494700,"matrix_fp16_gflops":989400,"memory_gbs":4000,"memory_gib":96,"l2_mib":60,"l3_mib":0,"source":"stas00/ml-engineering@744d01e:compute/accelerator/README.md; FP32: ProjectPhysX/FluidX3D@8986874:README.md; L2: https://www.besthub.dev/articles/how-nvidia-grace-hopper-superchip-redefines-hpc-and-ai-performance-2b92ffc76799; year: https://www.svethardware.cz/nvidia-gh200-grace-hopper-superchip-prichazi-s-pametmi-hbm3e-s-propustnosti-5-tb-s/59858","notes":"The HBM3 version''s GPU; the host link is NVLink-C2C, not PCIe, and power is shared with the CPU; FP64 at the H100 SXM''s ratios"}','{}');
INSERT INTO card VALUES('GeForce RTX 4060','{"gpu":"GeForce RTX 4060","vendor":"NVIDIA","architecture":"Ada","year":2023,"multiprocessors":24,"base_mhz":1830,"boost_mhz":2460,"fp32_gflops":15100,"fp64_gflops":236,"matrix_fp64_gflops":0,"matrix_tf32_gflops":15100,"matrix_fp16_gflops":30200,"memory_gbs":272,"memory_gib":8,"l2_mib":24,"l3_mib":0,"pcie_generation":4,"pcie_width":8,"watts":115,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 4060 Ti','{"gpu":"GeForce RTX 4060 Ti","vendor":"NVIDIA","architecture":"Ada","year":2023,"multiprocessors":34,"base_mhz":2310,"boost_mhz":2535,"fp32_gflops":22065,"fp64_gflops":344.8,"matrix_fp64_gflops":0,"matrix_tf32_gflops":22065,"matrix_fp16_gflops":44129,"memory_gbs":288,"memory_gib":8,"l2_mib":32,"l3_mib":0,"pcie_generation":4,"pcie_width":8,"watts":160,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; L2: thamada/nvidia-smi@c4c8a46:gls/RTX4060Ti_deviceQuery.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate. Also sold with 16 GB"}','{}');
INSERT INTO card VALUES('GeForce RTX 4070','{"gpu":"GeForce RTX 4070","vendor":"NVIDIA","architecture":"Ada","year":2023,"multiprocessors":46,"base_mhz":1920,"boost_mhz":2475,"fp32_gflops":29100,"fp64_gflops":455,"matrix_fp64_gflops":0,"matrix_tf32_gflops":29100,"matrix_fp16_gflops":58200,"memory_gbs":504,"memory_gib":12,"l2_mib":36,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":200,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 4070 Ti','{"gpu":"GeForce RTX 4070 Ti","vendor":"NVIDIA","architecture":"Ada","year":2023,"multiprocessors":60,"base_mhz":2310,"boost_mhz":2610,"fp32_gflops":40090,"fp64_gflops":626.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":40090,"matrix_fp16_gflops":80179,"memory_gbs":504.2,"memory_gib":12,"l2_mib":48,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":285,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('H100 NVL','{"gpu":"H100 NVL","vendor":"NVIDIA","architecture":"Hopper","year":2023,"multiprocessors":132,"base_mhz":1080,"boost_mhz":1785,"fp32_gflops":60320,"fp64_gflops":30160,"matrix_fp64_gflops":60000,"matrix_tf32_gflops":417500,"matrix_fp16_gflops":835500,"memory_gbs":3938,"memory_gib":94,"l2_mib":60,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":400,"source":"ProjectPhysX/FluidX3D@8986874:README.md; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; L2: thamada/nvidia-smi@c4c8a46:gls/H100NVLx2_deviceQuery.py; matrix: Lightning-AI/pytorch-lightning@7f0c343:src/lightning/fabric/utilities/throughput.py; FP64 matrix: http://mfbz.cn/a/975234.html","notes":"One card; L2 as the driver reports it (lists give 50 MiB)"}','{}');
INSERT INTO card VALUES('H800 PCIe','{"gpu":"H800 PCIe","vendor":"NVIDIA","architecture":"Hopper","year":2023,"multiprocessors":114,"base_mhz":1095,"boost_mhz":1755,"fp32_gflops":51218,"fp64_gflops":800,"matrix_fp64_gflops":800,"matrix_tf32_gflops":378000,"matrix_fp16_gflops":756000,"memory_gbs":2039,"memory_gib":80,"l2_mib":50,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":350,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; FP64, matrix: http://mfbz.cn/a/975234.html","notes":"FP64 is cut to about 1 TFLOP/s for export; lists that give half of FP32 are wrong"}','{}');
INSERT INTO card VALUES('H800 SXM','{"gpu":"H800 SXM","aliases":"NVIDIA H800","vendor":"NVIDIA","architecture":"Hopper","year":2023,"multiprocessors":132,"fp32_gflops":67000,"fp64_gflops":1000,"matrix_fp64_gflops":1000,"matrix_tf32_gflops":494700,"matrix_fp16_gflops":989400,"memory_gbs":3350,"memory_gib":80,"l2_mib":50,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":700,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; peaks, bandwidth: http://mfbz.cn/a/975234.html","notes":"FP64 is cut to about 1 TFLOP/s for export; lists that give half of FP32 are wrong; clocks unsettled"}','{}');
INSERT INTO card VALUES('L4','{"gpu":"L4","vendor":"NVIDIA","architecture":"Ada","year":2023,"multiprocessors":58,"base_mhz":795,"boost_mhz":2040,"fp32_gflops":30300,"fp64_gflops":490,"matrix_fp64_gflops":0,"matrix_tf32_gflops":60600,"matrix_fp16_gflops":121200,"memory_gbs":300,"memory_gib":24,"l2_mib":48,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":72,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; L2: thamada/nvidia-smi@c4c8a46:gls/L4_deviceQuery.py","notes":"Matrix peaks derived as 4 x and 2 x FP32"}','{}');
INSERT INTO card VALUES('L40S','{"gpu":"L40S","vendor":"NVIDIA","architecture":"Ada","year":2023,"multiprocessors":142,"base_mhz":1110,"boost_mhz":2520,"fp32_gflops":91600,"fp64_gflops":1431,"matrix_fp64_gflops":0,"matrix_tf32_gflops":183000,"matrix_fp16_gflops":362000,"memory_gbs":864,"memory_gib":48,"l2_mib":96,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":350,"source":"gmasse/gpu-specs@578a5d7:data/specs.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; L2: thamada/nvidia-smi@c4c8a46:gls/L40S_deviceQuery.py; matrix, watts: stas00/ml-engineering@744d01e:compute/accelerator/README.md; year: https://gpu.blog/gpus/nvidia-l40s","notes":"L2 as the driver reports it (some lists give 48 MiB); also listed at 300 W"}','{}');
INSERT INTO card VALUES('RTX 4000 Ada','{"gpu":"RTX 4000 Ada","vendor":"NVIDIA","architecture":"Ada","year":2023,"multiprocessors":48,"base_mhz":1500,"boost_mhz":2175,"fp32_gflops":26726,"fp64_gflops":417.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":53453,"matrix_fp16_gflops":106906,"memory_gbs":360,"memory_gib":20,"l2_mib":40,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":130,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; L2: thamada/nvidia-smi@c4c8a46:gls/RTX4000Ada_deviceQuery.py","notes":"Matrix peaks derived as 4 x and 2 x FP32. L2 as the driver reports it (lists give 48 MiB)"}','{}');
INSERT INTO card VALUES('RTX 5000 Ada','{"gpu":"RTX 5000 Ada","vendor":"NVIDIA","architecture":"Ada","year":2023,"multiprocessors":100,"base_mhz":1155,"boost_mhz":2550,"fp32_gflops":65280,"fp64_gflops":1020,"matrix_fp64_gflops":0,"matrix_tf32_gflops":130560,"matrix_fp16_gflops":261120,"memory_gbs":576,"memory_gib":32,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":250,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived as 4 x and 2 x FP32. L2 unsettled: the listed 72 MiB exceeds the 64 that Ada''s 8 MiB per 32 bits of bus allows"}','{}');
INSERT INTO card VALUES('B200 SXM6','{"gpu":"B200 SXM6","aliases":"NVIDIA B200","vendor":"NVIDIA","architecture":"Blackwell","year":2024,"multiprocessors":148,"base_mhz":700,"boost_mhz":1965,"fp32_gflops":74450,"fp64_gflops":37220,"matrix_fp64_gflops":37220,"matrix_tf32_gflops":1125000,"matrix_fp16_gflops":2250000,"memory_gbs":7672,"memory_gib":180,"l2_mib":126.5,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":1000,"source":"ProjectPhysX/FluidX3D@8986874:README.md; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; L2, bandwidth, FP64 matrix: openxla/xla@0fdbab3:xla/backends/gpu/target_config/specs/b200.txtpb; matrix, memory size: stas00/ml-engineering@744d01e:compute/accelerator/README.md","notes":"Bandwidth from the driver''s bus width and clock (advertised as 8000); PCIe is also listed as generation 6"}','{}');
INSERT INTO card VALUES('GeForce RTX 4070 Super','{"gpu":"GeForce RTX 4070 Super","vendor":"NVIDIA","architecture":"Ada","year":2024,"multiprocessors":56,"base_mhz":1980,"boost_mhz":2475,"fp32_gflops":35482,"fp64_gflops":554.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":35482,"matrix_fp16_gflops":70963,"memory_gbs":504.2,"memory_gib":12,"l2_mib":48,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":220,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 4070 Ti Super','{"gpu":"GeForce RTX 4070 Ti Super","vendor":"NVIDIA","architecture":"Ada","year":2024,"multiprocessors":66,"base_mhz":2340,"boost_mhz":2610,"fp32_gflops":44099,"fp64_gflops":689,"matrix_fp64_gflops":0,"matrix_tf32_gflops":44099,"matrix_fp16_gflops":88197,"memory_gbs":672.3,"memory_gib":16,"l2_mib":48,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":285,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 4080 Super','{"gpu":"GeForce RTX 4080 Super","vendor":"NVIDIA","architecture":"Ada","year":2024,"multiprocessors":80,"base_mhz":2295,"boost_mhz":2550,"fp32_gflops":52224,"fp64_gflops":816,"matrix_fp64_gflops":0,"matrix_tf32_gflops":52224,"matrix_fp16_gflops":104448,"memory_gbs":736.3,"memory_gib":16,"l2_mib":64,"l3_mib":0,"pcie_generation":4,"pcie_width":16,"watts":320,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('H20','{"gpu":"H20","vendor":"NVIDIA","architecture":"Hopper","year":2024,"multiprocessors":78,"fp32_gflops":44000,"fp64_gflops":1000,"matrix_tf32_gflops":74000,"matrix_fp16_gflops":148000,"memory_gbs":4000,"memory_gib":96,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":400,"source":"http://mfbz.cn/a/975234.html; multiprocessors: https://zangshuxian.com/new/674733024499207168; year: https://huggingface.co/hardware/h20","notes":"96 GB version; FP64 is cut for export; the listed FP32 implies 2.2 GHz, above any other Hopper card, and may be 10% high"}','{}');
INSERT INTO card VALUES('H200 NVL','{"gpu":"H200 NVL","vendor":"NVIDIA","architecture":"Hopper","year":2024,"multiprocessors":132,"base_mhz":1365,"boost_mhz":1785,"fp32_gflops":60320,"fp64_gflops":30160,"matrix_fp64_gflops":60000,"matrix_tf32_gflops":417500,"matrix_fp16_gflops":835500,"memory_gbs":4800,"memory_gib":141,"l2_mib":60,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":600,"source":"ProjectPhysX/FluidX3D@8986874:README.md; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix: gmasse/gpu-specs@578a5d7:data/specs.json","notes":"L2 inferred from the H100 NVL and H200 SXM, whose drivers report 60 MiB (lists give 50)"}','{}');
INSERT INTO card VALUES('H200 SXM','{"gpu":"H200 SXM","aliases":"NVIDIA H200","vendor":"NVIDIA","architecture":"Hopper","year":2024,"multiprocessors":132,"base_mhz":1590,"boost_mhz":1980,"fp32_gflops":66910,"fp64_gflops":33450,"matrix_fp64_gflops":66900,"matrix_tf32_gflops":494700,"matrix_fp16_gflops":989400,"memory_gbs":4800,"memory_gib":141,"l2_mib":60,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":700,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; bandwidth: ProjectPhysX/FluidX3D@8986874:README.md; matrix: https://glennklockwood.com/garden/processors/h100; L2: ai-bot-pro/achatbot@298019b:deploy/modal/src/llm/vllm/vlm/skywork_r1v.py","notes":"L2 as the driver reports it (lists give 50 MiB); matrix peaks are the H100 SXM''s; some lists give the H100''s bandwidth"}','{}');
INSERT INTO card VALUES('RTX 2000 Ada','{"gpu":"RTX 2000 Ada","vendor":"NVIDIA","architecture":"Ada","year":2024,"multiprocessors":22,"base_mhz":1620,"boost_mhz":2130,"fp32_gflops":11996,"fp64_gflops":187.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":23992,"matrix_fp16_gflops":47985,"memory_gbs":224,"memory_gib":16,"l2_mib":24,"l3_mib":0,"pcie_generation":4,"pcie_width":8,"watts":70,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: 152334H/gpu-table@8a01f05:gpu_consts.py; L2, bandwidth: thamada/nvidia-smi@c4c8a46:gls/RTX2000Ada_deviceQuery.py","notes":"Matrix peaks derived as 4 x and 2 x FP32. L2 as the driver reports it (lists give 12 MiB)"}','{}');
INSERT INTO card VALUES('B300 SXM6','{"gpu":"B300 SXM6","aliases":"NVIDIA B300 SXM6 AC|NVIDIA B300","vendor":"NVIDIA","architecture":"Blackwell","year":2025,"multiprocessors":148,"base_mhz":1665,"boost_mhz":2032,"fp32_gflops":76990,"fp64_gflops":1203,"matrix_tf32_gflops":1125000,"matrix_fp16_gflops":2250000,"memory_gbs":7672,"memory_gib":268,"l2_mib":126.5,"l3_mib":0,"pcie_generation":6,"pcie_width":16,"watts":1100,"source":"ProjectPhysX/FluidX3D@8986874:README.md; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; L2, bandwidth: openxla/xla@0fdbab3:xla/backends/gpu/target_config/specs/b300.txtpb; FP64, memory size: ProjectPhysX/OpenCL-Benchmark@4694a5b:README.md; matrix: stas00/ml-engineering@744d01e:compute/accelerator/README.md; PCIe, watts: ai-dynamo/aiconfigurator@095f58a:aic-core/src/aiconfigurator_core/systems/b300_sxm.yaml","notes":"Bandwidth from the driver''s bus width and clock (advertised as 8000); FP64 is 1/64 of FP32 (1184 measured); memory as the driver reports it (advertised as 288); power is listed from 1000 to 1400 W"}','{}');
INSERT INTO card VALUES('GeForce RTX 5060','{"gpu":"GeForce RTX 5060","vendor":"NVIDIA","architecture":"Blackwell","year":2025,"multiprocessors":30,"base_mhz":2280,"boost_mhz":2497,"fp32_gflops":19180,"fp64_gflops":300,"matrix_fp64_gflops":0,"matrix_tf32_gflops":19180,"matrix_fp16_gflops":38360,"memory_gbs":448,"memory_gib":8,"l2_mib":24,"l3_mib":0,"pcie_generation":5,"pcie_width":8,"watts":145,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: krrishnarraj/clpeak@a68fbf0:results/Nvidia/GeForce_RTX_5060.xml; L2: Gholamrezadar/CIS5650-CUDA-Project0-Getting-Started@c15fec9:README.md","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate. L2 as the driver reports it (lists give 32 MiB)"}','{}');
INSERT INTO card VALUES('GeForce RTX 5060 Ti','{"gpu":"GeForce RTX 5060 Ti","vendor":"NVIDIA","architecture":"Blackwell","year":2025,"multiprocessors":36,"base_mhz":2407,"boost_mhz":2572,"fp32_gflops":23704,"fp64_gflops":370.4,"matrix_fp64_gflops":0,"matrix_tf32_gflops":23704,"matrix_fp16_gflops":47407,"memory_gbs":448,"memory_gib":8,"l2_mib":32,"l3_mib":0,"pcie_generation":5,"pcie_width":8,"watts":180,"source":"reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: krrishnarraj/clpeak@a68fbf0:results/Nvidia/GeForce_RTX_5060.xml","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate. Also sold with 16 GB"}','{}');
INSERT INTO card VALUES('GeForce RTX 5070','{"gpu":"GeForce RTX 5070","vendor":"NVIDIA","architecture":"Blackwell","year":2025,"multiprocessors":48,"boost_mhz":2512,"fp32_gflops":30867,"fp64_gflops":482.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":30867,"matrix_fp16_gflops":61735,"memory_gbs":672,"memory_gib":12,"l2_mib":48,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":250,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: krrishnarraj/clpeak@a68fbf0:results/Nvidia/GeForce_RTX_5060.xml","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate. FP32 and FP64 derived at the boost clock. Base clock listed as 2160 and 2325 MHz"}','{}');
INSERT INTO card VALUES('GeForce RTX 5070 Ti','{"gpu":"GeForce RTX 5070 Ti","vendor":"NVIDIA","architecture":"Blackwell","year":2025,"multiprocessors":70,"base_mhz":2300,"boost_mhz":2452,"fp32_gflops":43940,"fp64_gflops":686.6,"matrix_fp64_gflops":0,"matrix_tf32_gflops":43940,"matrix_fp16_gflops":87880,"memory_gbs":896,"memory_gib":16,"l2_mib":48,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":300,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: krrishnarraj/clpeak@a68fbf0:results/Nvidia/GeForce_RTX_5060.xml","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate. FP32 and FP64 derived at the boost clock"}','{}');
INSERT INTO card VALUES('GeForce RTX 5080','{"gpu":"GeForce RTX 5080","vendor":"NVIDIA","architecture":"Blackwell","year":2025,"multiprocessors":84,"base_mhz":2300,"boost_mhz":2617,"fp32_gflops":56280,"fp64_gflops":879.3,"matrix_fp64_gflops":0,"matrix_tf32_gflops":56280,"matrix_fp16_gflops":112560,"memory_gbs":960,"memory_gib":16,"l2_mib":64,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":360,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: krrishnarraj/clpeak@a68fbf0:results/Nvidia/GeForce_RTX_5060.xml","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('GeForce RTX 5090','{"gpu":"GeForce RTX 5090","vendor":"NVIDIA","architecture":"Blackwell","year":2025,"multiprocessors":170,"base_mhz":2010,"boost_mhz":2407,"fp32_gflops":104800,"fp64_gflops":1637,"matrix_fp64_gflops":0,"matrix_tf32_gflops":104800,"matrix_fp16_gflops":209600,"memory_gbs":1792,"memory_gib":32,"l2_mib":96,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":575,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: krrishnarraj/clpeak@a68fbf0:results/Nvidia/GeForce_RTX_5060.xml","notes":"Matrix peaks derived from FP32 at GeForce''s FP32-accumulate rate"}','{}');
INSERT INTO card VALUES('RTX PRO 6000 Blackwell','{"gpu":"RTX PRO 6000 Blackwell","aliases":"NVIDIA RTX PRO 6000 Blackwell Workstation Edition","vendor":"NVIDIA","architecture":"Blackwell","year":2025,"multiprocessors":188,"base_mhz":1590,"boost_mhz":2617,"fp32_gflops":126000,"fp64_gflops":1968,"matrix_fp64_gflops":0,"matrix_tf32_gflops":252000,"matrix_fp16_gflops":504000,"memory_gbs":1792,"memory_gib":96,"l2_mib":128,"l3_mib":0,"pcie_generation":5,"pcie_width":16,"watts":600,"source":"voidful/gpu-info-api@03a6b34:gpu.json; figures it lacks: reox007/RightNow-GPU-Database@dfb3c9a:data/all-gpus.json; matrix rate: gau-nernst/learn-cuda@1454f8b:02c_matmul_sm120/main.py","notes":"Matrix peaks derived as 4 x and 2 x FP32. Workstation Edition; the Server and Max-Q editions are slower"}','{}');
CREATE TABLE device_name (
    name TEXT PRIMARY KEY,
    card TEXT
) WITHOUT ROWID;
INSERT INTO device_name VALUES('NVIDIA H100 80GB HBM3','H100 SXM');
INSERT INTO device_name VALUES('NVIDIA H200','H200 SXM');
INSERT INTO device_name VALUES('pthread-skylake-avx512-AMD EPYC',NULL);
CREATE INDEX result_by_case ON result (device, setup, group_size, superseded, status, rate, rate_low,
                                       rate_high, seconds, peak_rate, flags, case_number, measured_at);
CREATE INDEX result_failures ON result (device) WHERE status NOT IN ('ok', 'skipped');
CREATE INDEX result_by_piece ON result (device, case_digest, repeat, group_size, slot, party, superseded);
CREATE VIEW runs AS
SELECT uuid AS run_id, submission_id, job, tags, spec, overrides, state, started, finished,
       ranks, nodes, slurm_job_id, version, libraries, submission_job,
       (SELECT coalesce(sum(planned), 0) FROM host JOIN device ON device.host = host.id
        WHERE host.run = run.id) AS planned,
       (SELECT count(*) FROM host JOIN device ON device.host = host.id
        JOIN result ON result.device = device.id
        WHERE host.run = run.id AND NOT superseded) AS done, is_imported
FROM run;
CREATE VIEW submitted_jobs AS
SELECT submission_id, number AS submission_job, job, tags, label, node, slurm_job_id, state, detail,
       submitted
FROM submitted_job;
CREATE VIEW hosts AS
SELECT run.uuid AS run_id, host.name AS host,
       host_id || coalesce(' of ' || json_extract(tags, '$.vendor'), '') AS host_id,
       slurm_node, seen, saw_all, cpu, cores, memory_bytes, os, kernel, backends, is_imported
FROM host JOIN run ON run.id = host.run;
CREATE VIEW devices AS
SELECT run.uuid AS run_id, host.name AS host, device_id, device.name AS device, kind, pci_address,
       driver, host_id || coalesce(' of ' || json_extract(tags, '$.vendor'), '') AS host_id,
       position AS device_index, vendor, numa_node, compute_units, clock_mhz,
       device.memory_bytes, cache_bytes, peak_fp32 AS peak_fp32_gflops,
       peak_fp64 AS peak_fp64_gflops, peak_memory AS peak_memory_gbs,
       device.seen, planned, device.id AS device_key,
       json_extract(service_record, '$.serial') AS serial,
       json_extract(service_record, '$.vbios') AS vbios,
       json_extract(service_record, '$.power_limit_watts') AS power_limit_watts,
       json_extract(service_record, '$.ecc_mode') AS ecc_mode,
       json_extract(service_record, '$.mig_mode') AS mig_mode,
       json_extract(service_record, '$.remapped_rows') AS remapped_rows,
       json_extract(service_record, '$.remapping') AS remapping,
       json_extract(service_record, '$.active_nvlinks') AS active_nvlinks,
       json_extract(service_record, '$.lifetime_ecc_corrected') AS lifetime_ecc_corrected,
       json_extract(service_record, '$.lifetime_ecc_uncorrected') AS lifetime_ecc_uncorrected,
       is_imported, (SELECT card FROM device_name WHERE name = device.name) AS catalogue_name
FROM device JOIN host ON host.id = device.host JOIN run ON run.id = host.run;
CREATE VIEW device_errors AS
SELECT device AS device_key,
       CAST(sum(iif(name = 'ecc_corrected', value, NULL)) AS INTEGER) AS ecc_corrected,
       CAST(sum(iif(name = 'ecc_uncorrected', value, NULL)) AS INTEGER) AS ecc_uncorrected,
       CAST(sum(iif(name = 'pcie_replays', value, NULL)) AS INTEGER) AS pcie_replays,
       CAST(sum(iif(name = 'xid_events', value, NULL)) AS INTEGER) AS xid_events,
       group_concat(DISTINCT json_extract(facts, '$.xids')) AS xids, max(instr(flags, 'gpu_lost') > 0) AS was_lost
FROM result LEFT JOIN metric
ON metric.result = result.id AND name IN ('ecc_corrected', 'ecc_uncorrected', 'pcie_replays', 'xid_events')
WHERE slot = 0
GROUP BY device;
CREATE VIEW problems AS
SELECT run.uuid AS run_id, problem.host,
       host_id || coalesce(' of ' || json_extract(tags, '$.vendor'), '') AS host_id,
       device_id, message
FROM problem JOIN run ON run.id = problem.run;
CREATE VIEW cases AS
SELECT id AS case_key, benchmark, params, workload_key, conditions, backend, measure, unit,
       changed_conditions
FROM setup;
CREATE VIEW tallies AS
SELECT device AS device_key, setup AS case_key, group_size AS members, rate IS NOT NULL AS ok,
       status = 'skipped' AS skipped, rate, rate_low, rate_high, seconds, peak_rate,
       nullif(flags, '[]') AS flag_lists, case_number, measured_at
FROM device CROSS JOIN result INDEXED BY result_by_case ON result.device = device.id
WHERE NOT superseded AND NOT EXISTS (SELECT 1 FROM result WHERE device = device.id AND (repeat + slot > 1 OR party <> 0))
UNION ALL
SELECT id, setup, group_size, ok, skipped, rate, rate_low, rate_high, amount / rate, peak_rate,
       flag_lists, case_number, measured_at
FROM (SELECT device.id, setup, group_size, count(rate) AS ok, sum(status = 'skipped') AS skipped,
             iif(count(rate) > 2, (sum(rate) - min(rate) - max(rate)) / (count(rate) - 2),
                 sum(rate) / count(rate)) AS rate,
             min(rate_low) AS rate_low, max(rate_high) AS rate_high, max(rate * seconds) AS amount,
             max(peak_rate) AS peak_rate,
             group_concat(flags) FILTER (WHERE flags <> '[]') AS flag_lists, case_number, measured_at
      FROM device CROSS JOIN result INDEXED BY result_by_case ON result.device = device.id
      WHERE NOT superseded AND EXISTS (SELECT 1 FROM result WHERE device = device.id AND (repeat + slot > 1 OR party <> 0))
      GROUP BY device.id, setup, group_size);
CREATE VIEW attempts AS
SELECT result.uuid AS result_id, run.uuid AS run_id, job, tags, measured_at, host.name AS host,
       rank, device.device_id, slot, device.name AS device, peer_host.name AS peer_host,
       peer.device_id AS peer_device_id, backend, benchmark, params, workload_key, conditions,
       group_uuid AS group_id, repeat, status, reason, seconds, rate, rate_low, rate_high, unit,
       statistic, samples, flags, origin, case_number, measure, stopped, overlap, flops, bytes,
       peak_rate, attempt, superseded, result.device AS device_key, result.setup AS case_key,
       changed_conditions, party AS party_key, group_size AS members, result.facts, link_bytes, case_digest
FROM result
JOIN setup ON setup.id = result.setup
JOIN device ON device.id = result.device
JOIN host ON host.id = device.host
JOIN run ON run.id = host.run
LEFT JOIN device AS peer ON peer.id = result.peer_device
LEFT JOIN host AS peer_host ON peer_host.id = peer.host;
CREATE VIEW results AS
SELECT result_id, run_id, job, tags, measured_at, host, rank, device_id, slot, device, peer_host,
       peer_device_id, backend, benchmark, params, workload_key, conditions, group_id, repeat,
       status, reason, seconds, rate, rate_low, rate_high, unit, statistic, samples, flags, origin,
       case_number, measure, stopped, overlap, flops, bytes, peak_rate, device_key, case_key,
       changed_conditions, party_key, members, facts, link_bytes
FROM attempts
WHERE NOT superseded;
CREATE VIEW samples AS
SELECT result.uuid AS result_id, each.key + 1 AS sample, each.value AS seconds
FROM result JOIN timing ON timing.result = result.id, json_each(timing.seconds) AS each;
CREATE VIEW readings AS
SELECT result.uuid AS result_id, json_extract(value, '$.seconds') AS seconds,
       nullif(json_extract(value, '$.sm_clock_mhz'), 0) AS sm_clock_mhz,
       nullif(json_extract(value, '$.celsius'), 0) AS temperature_celsius,
       nullif(json_extract(value, '$.watts'), 0) AS power_watts
FROM result JOIN timing ON timing.result = result.id, json_each(timing.readings);
CREATE VIEW metrics AS
SELECT result.uuid AS result_id, name, value, unit
FROM metric JOIN result ON result.id = metric.result;
CREATE VIEW device_groups AS
SELECT group_id, run_id, benchmark, params, conditions, count(DISTINCT (SELECT host FROM device WHERE id = device_key)) AS nodes,
       count(DISTINCT device_key) AS devices, min(coalesce(overlap, 0)) AS overlap,
       CASE WHEN min(coalesce(overlap, 0)) >= 0.95 THEN sum(rate) END AS total_rate, unit,
       backend, count(*) AS members
FROM results
GROUP BY group_id;
CREATE VIEW all_figures AS
SELECT run_id, vendor, host, host_id, device_key, device_id, device, peer_device_id, benchmark, params,
       workload_key, backend, changed_conditions, party_key, members, slots, repeats, rate, rate_low,
       rate_high, unit, amount / rate AS seconds, flops, bytes, link_bytes, flags, facts, result_id,
       max(measured_at) AS measured_at,
       -- For sentences: the workload key, less its version and what goes without saying.
       benchmark || replace(replace(replace(substr(workload_key, instr(workload_key, ' ')),
                    ' batch=1 ', ' '), ' placement=out', ''), ' transform=c2c', '') AS workload,
       coalesce((SELECT group_concat(' ' || key || '=' || iif(key = 'duration', printf('%gs', value), value), '')
                 FROM json_each(changed_conditions)), '') AS conditions_in_words,
       origin AS figure_origin
FROM (SELECT *, count(*) AS repeats, min(low) AS rate_low, max(high) AS rate_high,
             iif(count(*) > 2, (sum(total) - min(total) - max(total)) / (count(*) - 2), avg(total)) AS rate,
             -- The first repeat is the one that has built the kernels.
             substr(min(printf('%06d', repeat) || one_result), 7) AS result_id
      FROM (SELECT run_id, json_extract(tags, '$.vendor') AS vendor, host, device_key, device_id, device,
                   peer_device_id, case_key, benchmark, params, workload_key, backend, changed_conditions,
                   party_key, members, repeat, count(*) AS slots, sum(rate) AS total, sum(rate_low) AS low,
                   sum(rate_high) AS high, unit, rate * seconds AS amount, flops, bytes, link_bytes, flags, facts,
                   result_id AS one_result, measured_at, origin
            FROM results
            WHERE status = 'ok' AND overlap >= 0.95 AND NOT instr(flags, 'misplaced')
            GROUP BY benchmark, device_key, group_id)
      GROUP BY benchmark, device_key, case_key, party_key, members)
JOIN (SELECT device_key, host_id FROM devices) USING (device_key)
GROUP BY benchmark, host_id, device_id, params, backend, changed_conditions, party_key, members
;
CREATE VIEW figures AS SELECT * FROM all_figures WHERE figure_origin = 'measured';
CREATE VIEW setbacks AS
SELECT host_id, host, device, benchmark, sum(lost) AS results,
       printf('%d result%s of %s failed or could not be used, and %s not in this; `gpuvet report` has the cause.',
              sum(lost), iif(sum(lost) = 1, '', 's'), benchmark, iif(sum(lost) = 1, 'is', 'are')) AS sentence
FROM (SELECT host_id, host, device, benchmark, lost, seen = max(seen) OVER (PARTITION BY host_id, benchmark) AS is_newest
      FROM (SELECT device_key, benchmark,
                   sum(status NOT IN ('ok', 'skipped') OR instr(flags, 'misplaced') OR instr(flags, 'withheld') OR
                       instr(flags, 'little_overlap')) AS lost
            FROM results GROUP BY device_key, benchmark)
      JOIN (SELECT device_key, devices.host_id, devices.host, device, started AS seen FROM devices JOIN runs USING (run_id)) USING (device_key))
WHERE is_newest AND lost > 0
GROUP BY host_id, device, benchmark;
CREATE VIEW links AS
SELECT run.uuid AS run_id, device_id, switch, root_port, socket, loaded_generation AS generation,
       loaded_width AS width, link_generation AS max_generation, link_width AS max_width,
       host.name AS host, device.id AS device_key
FROM device JOIN host ON host.id = device.host JOIN run ON run.id = host.run;
CREATE VIEW topology AS
SELECT run.uuid AS run_id, host.name AS host,
       host_id || coalesce(' of ' || json_extract(tags, '$.vendor'), '') AS host_id,
       number AS part, parent, kind, part.name, pci_address, socket, numa_node, part.cores, link_gbs
FROM part JOIN host ON host.id = part.host JOIN run ON run.id = host.run;
CREATE VIEW offers AS
SELECT name AS offer, gpu, gpus, servers, price, currency, watts, selection
FROM offer;
CREATE VIEW catalogue AS
SELECT name AS gpu, own <> '{}' AS is_own,
       json_extract(figures, '$.aliases') AS aliases, json_extract(figures, '$.vendor') AS vendor,
       json_extract(figures, '$.architecture') AS architecture, json_extract(figures, '$.year') AS year,
       json_extract(figures, '$.multiprocessors') AS multiprocessors, json_extract(figures, '$.base_mhz') AS base_mhz,
       json_extract(figures, '$.boost_mhz') AS boost_mhz, json_extract(figures, '$.fp32_gflops') AS fp32_gflops,
       json_extract(figures, '$.fp64_gflops') AS fp64_gflops,
       json_extract(figures, '$.matrix_fp64_gflops') AS matrix_fp64_gflops,
       json_extract(figures, '$.matrix_tf32_gflops') AS matrix_tf32_gflops,
       json_extract(figures, '$.matrix_fp16_gflops') AS matrix_fp16_gflops,
       json_extract(figures, '$.memory_gbs') AS memory_gbs, json_extract(figures, '$.memory_gib') AS memory_gib,
       json_extract(figures, '$.l2_mib') AS l2_mib, json_extract(figures, '$.l3_mib') AS l3_mib,
       json_extract(figures, '$.pcie_generation') AS pcie_generation,
       json_extract(figures, '$.pcie_width') AS pcie_width, json_extract(figures, '$.watts') AS watts,
       json_extract(figures, '$.source') AS source, json_extract(figures, '$.notes') AS notes
FROM (SELECT *, json_patch(shipped, own) AS figures FROM card);
COMMIT;
