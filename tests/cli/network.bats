#!/usr/bin/env bats
# The network ports and their counters, as a run reads them from made-up sysfs folders.
load network

@test "each physical port is listed once, with its state, rate, firmware and nearest GPU" {
    server 2 "1,nic" "0,nic nic"
    servers n1
    infiniband n1 3 link_layer=Ethernet 'rate=100 Gb/sec (4X EDR)'
    put sys/n1/class/net/ib3 type=1 speed=200000
    infiniband n1 4 'state=2: INIT'
    infiniband n1 5 'state=1: DOWN' 'phys_state=3: Disabled'
    infiniband n1 6
    put sys/n1/devices/pci0000:00/0000:e6:00.0/physfn
    ethernet n1 eno3 f2 flags=0x1002 carrier= speed=
    ethernet n1 eno4 f3 speed=4294967295
    ethernet n1 wlan0 f4 phy80211=
    put sys/n1/class/net/bond0 type=1 carrier=1 speed=50000
    alone n1
    equal "$(sql "SELECT port, kind, state, rate_gbps, lanes, interface, is_main, substr(nearest_gpu, 6, 2) FROM network_ports ORDER BY port")" \
        "eno1|ethernet|active|25.0||eno1|0|
eno2|ethernet|down|||eno2|0|
eno3|ethernet|disabled|||eno3|0|
eno4|ethernet|active|||eno4|0|
mlx5_0:1|infiniband|active|400.0|4|ib0|1|01
mlx5_1:1|infiniband|active|400.0|4|ib1|1|00
mlx5_2:1|infiniband|down|||ib2|0|00
mlx5_3:1|roce|active|200.0||ib3|0|
mlx5_4:1|infiniband|initializing|||ib4|0|
mlx5_5:1|infiniband|disabled|||ib5|0|"
    equal "$(sql "SELECT model, firmware, pci_address, generation, width FROM network_ports WHERE port IN ('eno1', 'mlx5_0:1') ORDER BY port" | xargs)" \
        "15b3:1021||0000:f0:00.0|5|16 MT_0000000838|28.39.1002|0000:e0:00.0|5|16"
    equal "$(sql "SELECT count(*) FROM port_counts")" 0
}

@test "the ports of one PCI device each get their own interface, and take equally near GPUs in turn" {
    server 2 "0,1,nic"
    infiniband n1 0
    cp -r sys/n1/class/infiniband/mlx5_0/ports/{1,2}
    ethernet n1 a0 e0 type=32 dev_port=1
    alone n1
    equal "$(sql "SELECT port, interface, nearest_gpu FROM network_ports ORDER BY port" | xargs)" \
        "mlx5_0:1|ib0|0000:00:00.0 mlx5_0:2|a0|0000:01:00.0"
}

@test "a case across nodes stores how far each counter rose, and a merge keeps that once" {
    servers node001 node002
    counters=class/infiniband/mlx5_0/ports/1/counters
    put sys/node001/class/infiniband/mlx5_1/ports/1/counters 'port_xmit_data=N/A (no PMA)'
    together 2 node001/$counters/{port_xmit_data=1000,symbol_error=2,port_rcv_errors=5} node001/class/net/ib0/statistics/tx_bytes=100 \
        node002/$counters/link_downed=-2 node002/class/net/eno1/{carrier_down_count=1,statistics/rx_crc_errors=4}
    counts="SELECT host, port, rdma_bytes, ip_bytes, errors, link_downs FROM port_counts WHERE seconds > 0 AND port NOT IN ('eno2', 'mlx5_2:1') ORDER BY 1, 2"
    expected="node001|eno1||0|0|0
node001|mlx5_0:1|3900|100|7|0
node001|mlx5_1:1||0|0|0
node002|eno1||0|4|1
node002|mlx5_0:1|0|0|0|
node002|mlx5_1:1|0|0|0|0"
    equal "$(sql "$counts")" "$expected"
    mv gpuvet.db theirs.db
    alone n1
    gpuvet merge theirs.db
    gpuvet merge theirs.db
    equal "$(sql "$counts")" "$expected"
    equal "$(sql "SELECT host, count(*) FROM network_ports GROUP BY 1" | xargs)" "node001|5 node002|5"
}

@test "an exchange or a collective over real TCP gets an alert on the setup, without a word from the MPI library" {
    for node in node001 node002; do
        infiniband $node 0
        ethernet $node eno1 f0
        ln -sf /sys/class/net/lo/statistics/tx_bytes sys/$node/class/net/eno1/statistics/
    done
    echo '{devices: 0, measure: {max_time: 0.2s}, benchmarks: [{benchmark: exchange, path: host, size: 16MiB},
           {benchmark: collective, library: mpi, size: 16MiB, concurrency: cluster}]}' >job.yaml
    OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo run_on_nodes 2 job.yaml
    sql "UPDATE result SET facts = NULL"
    contains "$(alerts report fleet)" "unproven tcp_fallback setup node001"
    contains "$(alerts report fleet --select benchmark:collective)" "unproven tcp_fallback setup node002"
}

@test "a program that is launched across nodes has the first node's counts, and its IP traffic is only a warning" {
    infiniband node001 0
    ethernet node001 eno1 f0
    echo 'echo 9000005000 >sys/node001/class/net/eno1/statistics/tx_bytes' >traffic.sh
    echo '{devices: 0, measure: {max_time: 1ms, min_samples: 1},
           benchmarks: [{benchmark: command, scope: cluster, nodes: [2, 1], launcher: [none], argv: [bash, traffic.sh]}]}' >job.yaml
    run_on_nodes 2 job.yaml
    equal "$(sql "SELECT host, port, ip_bytes FROM port_counts ORDER BY 2" | xargs)" "node001|eno1|9000000000 node001|mlx5_0:1|0"
    equal "$(rows fleet alerts 'map(select(.kind == "tcp_fallback") | [.severity, .subject, .host])')" '[["warning","setup","node001"]]'
}
