#!/usr/bin/env bats
# gpuvet topology, and the tree that a run stores.
load common

xml() {
    "$ROOT/tests/support/server-xml.sh" 4 "0,1,nic 2" "3" >server.xml
}

gpus() {
    gpuvet topology --xml "$1" --format json |
        jq -c 'map([.pci_address[5:7], .switch[5:7], .root_port[5:7], .socket, .numa_node, (.oversubscription | round)])'
}

@test "each GPU has its switch, root port and socket, and the tree its network cards" {
    xml
    equal "$(gpus server.xml)" '[["00","a0","80",0,0,3],["01","a0","80",0,0,3],["02",null,"81",0,0,1],["03",null,"82",1,1,1]]'
    gpuvet topology --xml server.xml >text
    contains "$(cat text)" "      nic 0000:e0:00.0"
    contains "$(cat text)" "4 GPUs under 3 root ports on 2 sockets."
    contains "$(cat text)" "root port 0000:80:00.0 could ask for 3.0 times its 31.5 GB/s"
    equal "$(gpuvet topology --xml server.xml --section tree --format csv | wc -l)" 12
}

@test "a link is as slow as its slower end, and a card's functions share one" {
    xml
    sed -i '/0000:81:00.0/s/31.507692/7.876923/; /0000:e0:00.0/{p;s/e0:00.0/e0:00.1/}' server.xml
    equal "$(gpuvet topology --xml server.xml --format json | jq -c 'map([.link_gbs, .oversubscription] | map(round))')" \
        '[[32,3],[32,3],[8,1],[32,1]]'
}

@test "XML as Windows saves it reads the same, with either of hwloc's parsers" {
    xml
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' server.xml; } >windows.xml
    equal "$(gpus windows.xml)" "$(gpus server.xml)"
    equal "$(HWLOC_LIBXML=0 gpus windows.xml)" "$(gpus server.xml)"
}

@test "bad XML gets a clear error" {
    xml
    says 2 "cannot read none.xml" gpuvet topology --xml none.xml
    head -c 2000 server.xml >cut.xml
    says 2 "this is not well-formed XML" gpuvet topology --xml cut.xml
    : >empty.xml
    says 2 "empty.xml:1:1: " gpuvet topology --xml empty.xml
    echo '<system version="1"/>' >foreign.xml
    says 2 "the root element is <system>, so this is not an hwloc topology" gpuvet topology --xml foreign.xml
    sed 's/version="2.0"/version="9.0"/' server.xml >newer.xml
    says 2 "cannot read XML of version 9.0" gpuvet topology --xml newer.xml
    for damage in 's/type="Machine"/type="Gadget"/' 's/ cpuset="[^"]*"//' 's/nodeset="0x3"/nodeset="x"/g; s/NUMANode/Misc/'; do
        sed "$damage" server.xml >damaged.xml
        says 2 "cannot load this XML as a topology" gpuvet topology --xml damaged.xml
    done
    truncate -s 17M large.xml
    says 2 "limit of 16 MiB" gpuvet topology --xml large.xml
    says 2 "would overwrite" gpuvet topology --xml server.xml -o server.xml
}

@test "this machine has a socket, and a GPU gets its driver's name" {
    equal "$(gpuvet topology --section tree --format json | jq '.[0].cores > 0')" true
    server 4 "0 1"
    simulate '{"devices": 1}'
    equal "$(XDG_DATA_DIRS=$PWD gpuvet topology --format json | jq -c 'map(.device)')" '["Simulated GPU","[10de:20f1]"]'
}

@test "a run stores the tree and the links, and a merge keeps them" {
    server 4 "0,1,nic" "2"
    simulate '{"devices": 3, "plants": [{"device": 2, "width": 8}]}'
    job
    gpuvet run job.yaml --db own.db
    gpuvet merge own.db own.db
    gpuvet merge own.db
    for db in own.db gpuvet.db; do
        equal "$(sql "SELECT substr(switch, 6, 2), substr(root_port, 6, 2), socket, generation, width, max_generation, max_width
                      FROM links" $db | xargs)" "a0|80|0|4|16|4|16 a0|80|0|4|16|4|16 |81|1|4|8|4|16"
        equal "$(sql "SELECT group_concat(kind) FROM topology" $db)" "socket,root port,switch,gpu,gpu,nic,socket,root port,gpu"
    done
}

verdict_on() {
    gpuvet topology --xml "$ROOT/tests/support/topologies/$1.xml" --section verdict --format json | jq -r 'map(.verdict) | join(" ")'
}

@test "the verdict says only what the tree shows, and a console's chip is no GPU" {
    equal "$(verdict_on no-pci-bridges)" "1 GPU on 1 socket. The tree has no root port above 1 GPU, so it does not show which links are shared."
    equal "$(verdict_on console-chip)" "1 GPU under 1 root port on 1 socket."
    equal "$(verdict_on io-at-machine)" "1 GPU under 1 root port. The machine has 2 sockets, and the tree does not show the socket of 1 GPU."
}

@test "a GPU that the XML does not name is looked up in pci.ids" {
    xml
    sed -i '/0000:00:00.0/s/10de:20f1/10de:20b0/' server.xml
    mkdir misc
    printf '#\n1002  AMD\n\t20b0  Other\n10de  NVIDIA\n# A comment\n\t0020  Old\n\t\t20b0 0001  Board\n\t20b0  GA100 [A100 SXM4 40GB]\n10df  Next\n\t20f1  Other\n' >misc/pci.ids
    equal "$(XDG_DATA_DIRS=$PWD gpuvet topology --xml server.xml --format json | jq -c 'map(.device)[:2]')" '["GA100 [A100 SXM4 40GB]","[10de:20f1]"]'
}

@test "a card's own bridges are no switch, and its link is the slot's" {
    equal "$(gpuvet topology --xml "$ROOT/tests/support/topologies/amd-own-bridge.xml" --format json |
        jq -c 'map([.pci_address, .switch, (.link_gbs * 100 | round), (.oversubscription | round)])')" '[["0000:03:00.0",null,1575,1]]'
    # An Instinct card's upper bridge has the vendor id of AMD's processors.
    sed 's/1002:14a0/1022:14c7/' "$ROOT/tests/support/topologies/amd-own-bridge.xml" >instinct.xml
    equal "$(gpuvet topology --xml instinct.xml --format json | jq -c 'map([.switch, (.link_gbs * 100 | round)])')" '[[null,1575]]'
    sed 's/1002:14a/10b5:874/' "$ROOT/tests/support/topologies/amd-own-bridge.xml" >switch.xml
    equal "$(gpus switch.xml)" '[["03","01","00",0,0,2]]'
}
