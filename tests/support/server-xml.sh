#!/usr/bin/env bash
# Prints hwloc XML for an imaginary server: server-xml.sh CORES_A_SOCKET SOCKET...
#
# A socket is its root ports, with spaces between. A root port is a card, or several with commas
# between, behind a switch. A card is "nic", or the number N of the GPU at 0000:0N:00.0. Root ports
# are 0000:80:00.0, 0000:81:00.0 and so on, and their switches 0000:a0:00.0 and so on.
set -euo pipefail
cores=$1
shift

sets() { # FIRST_CPU COUNT NODE_MASK
    local cpus
    printf -v cpus '0x%08x' $((((1 << $2) - 1) << $1))
    printf 'cpuset="%s" complete_cpuset="%s" nodeset="0x%x" complete_nodeset="0x%x"' "$cpus" "$cpus" "$3" "$3"
}

bridge() { # BUS DEVICE
    printf '<object type="Bridge" bridge_type="1-1" depth="1" bridge_pci="0000:[00-ff]" pci_busid="0000:%02x:%02x.0"' "$1" "$2"
    echo ' pci_type="0604 [8086:2030] [8086:0000] 04" pci_link_speed="31.507692">'
}

card() {
    local bus=$1 type='0302 [10de:20f1]'
    [[ $1 != nic ]] || bus=$((0xe0 + port)) type='0207 [15b3:101b]'
    printf '<object type="PCIDev" pci_busid="0000:%02x:00.0" pci_type="%s [0000:0000] a1" pci_link_speed="31.507692"/>\n' "$bus" "$type"
}

root_port() {
    local number=0
    bridge $((0x80 + port)) 0
    if [[ $1 == *,* ]]; then
        bridge $((0xa0 + port)) 0
        for name in ${1//,/ }; do
            bridge $((0xc0 + port)) $((number++))
            card "$name"
            echo '</object>'
        done
        echo '</object>'
    else
        card "$1"
    fi
    echo '</object>'
}

echo '<?xml version="1.0" encoding="UTF-8"?>'
echo '<topology version="2.0">'
echo "<object type=\"Machine\" os_index=\"0\" $(sets 0 $((cores * $#)) $(((1 << $#) - 1)))>"
socket=0 port=0
for ports; do
    own=$(sets $((socket * cores)) "$cores" $((1 << socket)))
    echo "<object type=\"Package\" os_index=\"$socket\" $own>"
    echo "<object type=\"NUMANode\" os_index=\"$socket\" $own local_memory=\"68719476736\"/>"
    for ((cpu = socket * cores; cpu < (socket + 1) * cores; cpu++)); do
        own=$(sets $cpu 1 $((1 << socket)))
        echo "<object type=\"Core\" os_index=\"$cpu\" $own><object type=\"PU\" os_index=\"$cpu\" $own/></object>"
    done
    echo '<object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="0000:[00-ff]">'
    for cards in $ports; do
        root_port "$cards"
        port=$((port + 1))
    done
    echo '</object></object>'
    socket=$((socket + 1))
done
echo '</object></topology>'
