#!/usr/bin/env bats
# gpuvet import. The tools' outputs are made up, and are the fuzz target's seeds too.
# shellcheck disable=SC2016 # prices have dollar signs

load common

INPUTS=$ROOT/tests/fuzz/inputs/import

lines() {
    printf '%s\n' "$@"
}

# figures COLUMNS [CONDITION]: of the results, in the order of their import.
figures() {
    sql "SELECT $1 FROM results JOIN (SELECT id, uuid AS result_id FROM result) USING (result_id)
         WHERE ${2:-1} ORDER BY id" | xargs -d '\n'
}

# refused TEXT LINE...: a file of those lines exits 2 with the text.
refused() {
    lines "${@:2}" >bad.csv
    says 2 "$1" gpuvet import bad.csv
}

WORK="substr(workload_key, instr(workload_key, ' ') + 1), round(rate, 3)"

@test "BabelStream's rates are converted, and its rounded size is made exact" {
    gpuvet import "$INPUTS/babelstream.txt" "$INPUTS/babelstream.csv"
    equal "$(figures "json_extract(params, '$.kernel'), round(rate, 3)")" \
        "copy|250.0 scale|240.0 add|260.0 triad|270.0 dot|280.0 copy|104.858"
    equal "$(sql "SELECT DISTINCT device, backend, statistic, origin, flags, json_extract(params, '$.size'),
                  json_extract(params, '$.precision'), json_extract(facts, '$.source') FROM results ORDER BY 2")" \
        "$(lines 'Tesla T4|cuda|best|babelstream|[]|268435456|fp64|babelstream.txt' \
            'Tesla T4|unknown|best|babelstream|[]|4194304|fp32|babelstream.csv')"
}

@test "BabelStream's other layouts: no size, full columns, failed validation, all kernels" {
    sed '/size/d; s/^Copy .*/Copy        10000000.0000.00008     0.00009     0.00009/
         /^Function/i Validation failed on sum. Error 1' "$INPUTS/babelstream.txt" >odd.txt
    says 0 "kernels that failed validation (1)" gpuvet import odd.txt
    equal "$(figures "rate, json_extract(params, '$.size'), flags" "params LIKE '%copy%'")" \
        '10000.0|400000000|["assumed_size","above_limit"]'
    sed '/^Function/i Validation failed on a[]. Average error 1' "$INPUTS/babelstream.txt" >wrong.txt
    says 2 "the kernels failed validation" gpuvet import wrong.txt
    sed 's/^Running.*/Running  All kernels 100 times/; /^Mul/,$d' "$INPUTS/babelstream.txt" >cut.txt
    says 2 "cut off" gpuvet import cut.txt
}

@test "clpeak's best vector width is the figure, and the rest is counted" {
    says 0 "Transfer bandwidth (1), Kernel launch latency (1)" gpuvet import "$INPUTS/clpeak.log"
    gpuvet import "$INPUTS"/clpeak_{1.xml,2.log,2.xml}
    equal "$(figures "benchmark, backend, rate")" "$(xargs <<<"
        flops|opencl|8000.25 flops|opencl|251.0 stream|opencl|250.5 transfer|opencl|9.0 transfer|opencl|8.0
        flops|opencl|252.5
        flops|cuda|8100.5 flops|cuda|250.25 transfer|cuda|12.0 launch|cuda|200000.0
        flops|cuda|8125.0 transfer|cuda|12.5 launch|cuda|125000.0")"
}

@test "a clpeak log may lack its platform, and have other lines after it" {
    { sed 1d "$INPUTS/clpeak.log" && printf 'Platform: Empty\nme@node1:~$ '; } >odd.log
    gpuvet import odd.log
    has_results 5
}

@test "nvbandwidth's directions are summed as gpuvet counts them" {
    gpuvet import "$INPUTS"/nvbandwidth{.txt,.json,_totals.txt}
    equal "$(figures "json_extract(params, '$.direction'), substr(device_id, -1), substr(peer_device_id, -1), rate")" \
        "$(xargs <<<"both|0||18.0 both|1||20.5 send|0|1|6.0 send|1|0|7.0
                     d2d|0||240.0 d2d|1||242.0 h2d|0||6.5 h2d|1||5.5 both|0|1|9.0 both|1|0|9.75
                     h2d|0||12.0 h2d|1||13.0 both|0|1|9.0 both|1|0|9.75")"
    equal "$(sql "SELECT total_rate FROM device_groups WHERE devices = 2")" 12.0
    equal "$(sql "SELECT DISTINCT host, json_extract(params, '$.size') >> 20 FROM results ORDER BY 1" | xargs)" \
        "node1|512 node7|512 nvbandwidth.txt|64"
    sed -n '/Running device_to_device/,/SUM/p' "$INPUTS/nvbandwidth.txt" >excerpt.txt
    says 0 "'unnamed device' is no card" gpuvet import excerpt.txt
    sed '/^1      7.00/d' "$INPUTS/nvbandwidth.txt" >lost-row.txt
    says 2 "is damaged" gpuvet import lost-row.txt
}

@test "nvbandwidth's total is never taken for the matrix of one direction" {
    gpuvet import <(sed '/Total/s/$/ srun: step 2/' "$INPUTS/nvbandwidth_totals.txt")
    equal "$(sql "SELECT rate FROM results WHERE benchmark = 'peer' ORDER BY 1" | xargs)" "9.0 9.75"
    says 2 ":31:1: this matrix lacks its title" gpuvet import <(sed /Total/d "$INPUTS/nvbandwidth_totals.txt")
}

@test "gearshifft's figure is the median without the warm-up, in each of its layouts" {
    says 0 "transforms that failed or were not timed (1)" gpuvet import "$INPUTS/gearshifft.csv"
    lines '; "ClFFT Informations","Device","Tesla K80"' \
        '"library","inplace","complex","precision","dim","kind","nx","ny","nz","run","success","Time_FFT [ms]","ID"' \
        '"ClFFT","Inplace","Real","float",1,"powerof2",1024,0,0,'{0,1}',"Success",2,7' \
        '; "Time_ContextCreate [ms]", 1' >old.csv
    gpuvet import old.csv
    equal "$(figures "device, backend, seconds, samples, $WORK")" "$(xargs -d '\n' <<ROWS
Tesla T4|cuda|0.00025|3|batch=1 placement=out precision=fp64 shape=64x32 transform=c2c|0.451
Tesla K80|opencl|0.002|2|batch=1 placement=in precision=fp32 shape=1024 transform=r2c|0.013
ROWS
    )"
}

@test "a second run in one file is not put down to the first run's devices" {
    cat "$INPUTS/nvbandwidth.txt" "$INPUTS/nvbandwidth_totals.txt" >two.txt
    says 2 "a second run begins here" gpuvet import two.txt
    cat "$INPUTS/gearshifft.csv" "$INPUTS/gearshifft.csv" >two.csv
    says 2 "two.csv:12:1: a second run begins here" gpuvet import two.csv
}

@test "a list of figures keeps each one's source and statistic, and may grow" {
    cp "$INPUTS/figures.csv" .
    gpuvet import figures.csv
    equal "$(figures "round(rate, 2), unit, statistic, json_extract(facts, '$.source'), flags")" \
        '52.43|GFLOP/s|mean|A paper|[] 250.0|GB/s|unstated|A data sheet|["assumed_size"] 12.5|ns/day|unstated|A paper|[]'
    echo 'Tesla T4,fft,shape=64 library=FFTW,,1,GFLOPS' >>figures.csv
    equal "$(gpuvet import figures.csv --format json | jq -c '.[0] | [.found, .added]')" "[4,1]"
}

@test "units in a heading count, and a time needs the size of its work" {
    lines 'GPU;Benchmark;Size (MiB);Name;Time [ms]' 'L4;transfer;100;;12,5' 'L4;command;;solver;500' >times.csv
    gpuvet import times.csv
    equal "$(figures "round(rate, 3), unit")" "8.389|GB/s 2.0|runs/s"
    lines gpu,benchmark,value,unit L4,stream,2,ms >unsized.csv
    says 0 "unsized.csv:2: a time without a size or shape" gpuvet import unsized.csv
    refused "bad.csv:2:3: value: the size of flops follows the device" gpu,benchmark,value,unit L4,flops,2,ms
    refused "not 'Gb/s'" gpu,benchmark,value,unit L4,transfer,200,Gb/s
    refused "needs a time" gpu,benchmark,name,time L4,command,solver,2
}

@test "importing again adds nothing: renamed, with CRLF, from a pipe, or merged" {
    gpuvet import "$INPUTS"/{clpeak.log,babelstream.txt,nvbandwidth.txt,gearshifft.csv,figures.csv}
    mkdir copies
    for name in clpeak.log babelstream.txt nvbandwidth.txt gearshifft.csv figures.csv; do
        sed 's/$/\r/' "$INPUTS/$name" >"copies/other-$name"
    done
    equal "$(gpuvet import copies/* <(cat "$INPUTS/clpeak.log") --format json | jq -c 'map(.added) | unique')" "[0]"
    gpuvet import copies/* "$INPUTS/clpeak_1.xml" --db other.db
    gpuvet merge other.db
    equal "$(sql "SELECT count(*), count(DISTINCT run_id), (SELECT count(*) FROM samples) FROM results")" "19|6|3"
}

@test "--device names the unknown GPU and not the CPU, also in a file that is in already" {
    { sed 's/Tesla T4/Hawaii/' "$INPUTS/clpeak.log" && sed 's/Tesla T4/Intel(R) Xeon(R) Gold/' "$INPUTS/clpeak.log"; } >two.log
    says 0 "'Hawaii' is no card of the catalogue" gpuvet import two.log
    cp gpuvet.db before.db
    gpuvet import two.log --device r9-290x
    gpuvet merge gpuvet.db --db before.db
    for file in gpuvet.db before.db; do
        equal "$(sql "SELECT device, count(*) FROM results GROUP BY 1" "$file" | xargs)" \
            "Intel(R) Xeon(R) Gold|5 Radeon R9 290X|5"
    done
    sed 's/Hawaii/Tesla T4/' two.log >known.log
    gpuvet import known.log --device L4
    equal "$(sql "SELECT count(*) FROM results WHERE device = 'L4'")" 5
    sed 's/Intel.*/Tonga/' two.log >unknown.log
    says 2 "several kinds of device" gpuvet import unknown.log --device r9-290x
}

@test "one bad file among good ones changes nothing" {
    head -c 300 "$INPUTS/clpeak.log" >cut.log
    says 2 "cut.log:14:1: the file is cut off" gpuvet import "$INPUTS/babelstream.txt" cut.log
    [[ ! -e gpuvet.db ]]
    gpuvet import "$INPUTS/clpeak.log"
    cp gpuvet.db before.db
    says 2 "this is not the output of" gpuvet import "$INPUTS/babelstream.txt" "$ROOT/jobs/quick.yaml"
    says 2 "gpuvet merge" gpuvet import before.db
    cmp gpuvet.db before.db
}

@test "imported figures are never called verified, and give no verdict on a machine" {
    gpuvet import "$INPUTS"/nvbandwidth{.txt,.json} "$INPUTS/clpeak.log"
    for report in summary fleet health pcie; do
        gpuvet report "$report" --section verdict --format csv >said.csv
        exits 1 grep -E 'Tesla T4|node1' said.csv
    done
    contains "$(gpuvet report summary --section verdict)" "Imported, and not checked by gpuvet: 15 figures"
    equal "$(sql "SELECT count(*) FROM figures")" 0
}

@test "quotes read alike from any spreadsheet" {
    lines 'Offer,GPU,Price,GPUs,Servers,Watts,Tag' 'Big,h100 sxm5,"$91,200.00",4,2,"3,200",vendor=acme' \
        'Small,gtx980ti,"1,200",,,,' >commas.csv
    printf '%s\r\n' $'\xef\xbb\xbfTender 7;;' '' 'TAG;No. of servers;GPUs/server;Power (W);Card;Price (USD, net);Name' \
        'vendor=acme;2;4;3,2 kW;NVIDIA H100 80GB HBM3;91.200,00;Big' ';;;' ';;;;GeForce 980 Ti;1.200;Small' \
        ';;;;;92.400,00;Total' >semicolons.csv
    printf 'price\tgpu\toffer\tgpus\tnodes\twatts\tselection\n91 200 $\tH100 SXM\tBig\t4\t2\t3200\ttag:vendor=acme\n$1,200\tGTX 980 Ti\tSmall\n' >tabs.csv
    for name in commas semicolons tabs; do
        gpuvet import "$name.csv" --db "$name.db"
        equal "$(sql "SELECT * FROM offers ORDER BY 1" "$name.db")" \
            "$(lines 'Big|H100 SXM|4|2|91200.0|USD|3200.0|tag:vendor=acme|' 'Small|GeForce GTX 980 Ti|1|1|1200.0|USD|||')"
    done
}

@test "a quote that could be misread is refused with its line" {
    refused "bad.csv:2:3: price: '1.200' could be 1200 or 1.2" 'offer;gpu;price' 'A;L4;1.200'
    refused "bad.csv:4:3: price: mixed currencies" offer,gpu,price 'A,L4,$900' '' 'B,L4,900 €'
    refused "mixed currencies" 'offer,gpu,price (EUR)' 'A,L4,$900'
    refused "bad.csv:2:3: price: the value is missing" offer,gpu,price A,L4,
    refused "negative" offer,gpu,price A,L4,-900
    refused "could be one number or two" offer,gpu,price,watts 'A,L4,$1,200'
    refused "could be one number or two" offer,gpu,price,watts 'A,L4,1,200,'
    refused "needs quotes" offer,gpu,price 'A,L4,$1,200.00'
    refused "around the whole of a cell" offer,gpu,price '"Big" box,L4,900' '"Small",L4,800'
    refused "the price of one or of all" offer,gpu,price,qty A,L4,900,7
    refused "that of the whole offer" 'offer,gpu,price (k€)' A,L4,9
    refused "it could be H100 PCIe" offer,gpu,price A,H100,900
    refused "two offers called 'A'" offer,gpu,price A,L4,900 A,L4,800
    [[ ! -e gpuvet.db ]]
}

@test "a rent is read from the price, its heading or the column per, and survives a merge" {
    lines offer,gpu,gpus,servers,price,Per 'a,L4,8,2,$2.49/hr,' 'b,L4,8,2,$1.006,Hourly' 'c,L4,8,2,2 USD per GPU-hour,' 'd,L4,8,2,"$1,200 a month",' \
        'e,L4,8,2,9000,year' 'f,L4,8,2,100/mo per node,month' 'g,L4,8,2,9000,purchase' 'h,L4,8,2,9000,' >quotes.csv
    lines 'offer;gpu;Price (€/h)' 'a;L4;0,526' >theirs.csv
    gpuvet import quotes.csv
    equal "$(sql "SELECT price, per FROM offers ORDER BY offer" | xargs)" \
        "2.49|hour 1.006|hour 32.0|hour 1200.0|month 9000.0|year 200.0|month 9000.0| 9000.0|"
    gpuvet import theirs.csv --db euros.db
    equal "$(sql "SELECT price, currency, per FROM offers" euros.db)" "0.526|EUR|hour"
    # The same figure for another period is another offer.
    gpuvet import <(lines offer,gpu,gpus,servers,price 'h,L4,8,2,$9000/yr') --db theirs.db
    gpuvet merge theirs.db
    equal "$(sql "SELECT offer, per FROM offers WHERE offer GLOB 'h*'" | paste -sd,)" "h|,h (merged 1)|year"
    refused "bad.csv:2:4: per: 'week' is no period" offer,gpu,price,per A,L4,900,week
    refused "'36 months' is no period" offer,gpu,price,per 'A,L4,900,36 months'
    refused "disagree on what the price pays for" offer,gpu,price,per 'A,L4,$2/hr,month'
    refused "is not a" offer,gpu,price 'A,L4,$900/3 years'
    refused "that of the whole offer" 'offer,gpu,price (per 3 years)' A,L4,900
    refused "is not a price" offer,gpu,price 'A,L4,$60/day'
}

@test "a rent is read under the headings that people give it, and is never taken for a purchase" {
    read_as() {
        lines "${@:2}" >quotes.csv
        equal "$(gpuvet cost quotes.csv --work fft --format json 2>stderr | jq -r '.[0] | "\(.price) \(.per)"')" "$1"
    }
    for heading in 'Price per hour' price_per_hour Price/hr 'Hourly rate' '$/hr' 'USD / Hour' 'Price (BRL/h, ex VAT)' 'Euro/h incl. VAT'; do
        read_as '2.5 hour' "gpu;gpus;$heading" 'L4;8;2.5'
    done
    for heading in 'Price per GPU hour' '$/GPU/hr' 'Price ($/hr, per GPU)'; do
        read_as '20 hour' "gpu;gpus;$heading" 'L4;8;2.5'
    done
    read_as '900 month' 'gpu;Monthly rent (€)' 'L4;900'
    read_as '900 null' 'gpu;Price;Monthly cost' 'L4;900;20'
    read_as '1.006 hour' 'gpu;price' 'L4;$1.006/hr'
    read_as '1.006 hour' 'gpu,price' 'L4,"1,006 €/h"'
    read_as '20 hour' 'gpu,price' '8x H100 SXM,$2.50/GPU/hr'
    read_as '900 null' gpu,price,support,per L4,900,monthly,purchase
    refused "the column 'Unit' suggests that this is a rent" offer,gpu,price,Unit 'A,L4,2.49,per hour'
    refused "could be a purchase's or a rent's" 'offer,gpu,Price (with a year of support)' A,L4,900
    refused "that of the whole offer" 'offer,gpu,Price (daily)' A,L4,60
    refused "could be the column price" 'offer,gpu,Price per hour,Price per month' A,L4,1,600
    refused "disagrees with the column gpus" offer,gpu,gpus,price 'A,4 × L4,8,900'
}

@test "a table may be pasted, with no-break spaces and in a Markdown code block" {
    lines '```csv' gpu,benchmark,shape,value,unit $'Tesla\xc2\xa0T4,fft,64,1,ms' 'Tesla T4,fft,128,1,ms' '```' >pasted.csv
    gpuvet import pasted.csv
    equal "$(sql "SELECT device, count(*) FROM results GROUP BY device_key")" "Tesla T4|2"
}

@test "a data sheet's units may be in its headings, and a row of units is named as the fault" {
    lines 'GPU,FP32 (GFLOPS),Memory (GB/s),Memory [GiB],TDP (W),FP64 (TFLOPS)' 'Acme X1,40000,1600,32,350,20' >cards.csv
    says 0 "these columns are not read: 'FP64 (TFLOPS)'" gpuvet import cards.csv
    equal "$(sql "SELECT fp32_gflops, memory_gbs, memory_gib, watts, fp64_gflops FROM catalogue WHERE is_own")" "40000|1600|32|350|"
    refused "bad.csv:2:1: this looks like a row of units" gpu,benchmark,time ,,ms L4,fft,2
    refused "bad.csv:2:1: this looks like a row of units" offer,gpu,price,watts -,-,EUR,W A,L4,900,400
    refused "bad.csv:3:2: benchmark: the value is missing" gpu,benchmark,value,unit L4,fft,2,ms L4,,3,ms
}

@test "an offer's selection may start with any kind of term" {
    lines offer,gpu,price,selection,tag a,L4,1,job:sent, b,L4,1,driver:570, c,L4,1,node7, d,L4,1,,site:rack=4 >quotes.csv
    gpuvet import quotes.csv
    equal "$(sql "SELECT selection FROM offers ORDER BY offer" | xargs)" "job:sent driver:570 host:node7 tag:site:rack=4"
}

@test "a board with two chips is pointed out" {
    lines offer,gpu,price A,MI250X,9000 >quotes.csv
    says 0 "quotes.csv:2: a board of the MI250X has several chips" gpuvet import quotes.csv
}

@test "limits are refused with their size" {
    { echo offer,gpu,price && seq -f '%g,L4,900' 1001; } >many.csv
    says 2 "many.csv:1002:1: offer: a file holds at most 1000 offers" gpuvet import many.csv
    { echo offer,gpu,price && seq -f '%g,L4,900' 100000; } >large.csv
    says 2 "limit of 1 MiB for quotes" gpuvet import large.csv
    truncate -s 65M huge.log
    says 2 "limit of 64 MiB" gpuvet import huge.log
}

@test "own cards add to the catalogue, and correct only what they give" {
    lines 'gpu;aliases;fp32_gflops;memory_gbs' 'Acme X1;;1.000,5;500' 'h100 sxm5;Loaner;;3000' >cards.csv
    says 0 "'Acme X1' is a new card" gpuvet import cards.csv
    equal "$(sql "SELECT gpu, fp32_gflops > 60000, memory_gbs FROM catalogue WHERE is_own ORDER BY 1" | xargs)" \
        "Acme X1|0|500 H100 SXM|1|3000"
    lines offer,gpu,price A,loaner,900 'B,NVIDIA H100 80GB HBM3,900' C,acme-x1,900 >quotes.csv
    equal "$(gpuvet import cards.csv quotes.csv --format json | jq -c 'map(.added)')" "[0,3]"
    equal "$(sql "SELECT gpu FROM offers ORDER BY offer" | xargs)" "H100 SXM H100 SXM Acme X1"
    refused "a name and nothing else" gpu,memory_gbs X2,500 'See the data sheet'
    refused "has a row already" gpu,memory_gbs X2,500 x2,600
}

@test "a merge keeps both files' cards and offers, also under one name" {
    lines gpu,memory_gbs 'Acme X1,500' >cards.csv
    lines offer,gpu,price A,L4,900 B,L4,700 >ours.csv
    lines offer,gpu,price 'A,Acme X1,800' B,L4,700 C,L4,600 >theirs.csv
    gpuvet import ours.csv
    gpuvet import cards.csv theirs.csv --db theirs.db
    gpuvet merge theirs.db
    gpuvet merge theirs.db
    gpuvet merge gpuvet.db --db theirs.db
    equal "$(sql "SELECT offer, price FROM offers ORDER BY 1" | xargs)" "A|900.0 A (merged 1)|800.0 B|700.0 C|600.0"
    equal "$(sql "SELECT price FROM offers ORDER BY 1" theirs.db | xargs)" "600.0 700.0 800.0 900.0"
    equal "$(sql "SELECT memory_gbs FROM catalogue WHERE is_own")" 500
}

@test "nvbandwidth needs no line of sums, and its command gives the size and the statistic" {
    gpuvet import "$INPUTS/nvbandwidth_command.txt"
    equal "$(figures "rate, json_extract(params, '$.size') >> 20, statistic, flags")" "21.5|2048|mean|[] 22.75|2048|mean|[]"
    rm gpuvet.db
    gpuvet import <(echo '$ nvbandwidth -j -b8192' && cat "$INPUTS/nvbandwidth.json")
    equal "$(sql "SELECT DISTINCT json_extract(params, '$.size') >> 30, statistic FROM results")" "8|median"
    says 2 "cut off" gpuvet import <(sed 's/ *22.75//' "$INPUTS/nvbandwidth_command.txt")
}

@test "output that cannot be imported is refused with its real cause" {
    { cat "$INPUTS/nvbandwidth_command.txt" && lines 'Running device_local_copy.' ' Invalid value when checking the pattern at 0x40'; } >corrupt.txt
    says 2 "corrupt.txt:14:1: a copy failed verification" gpuvet import corrupt.txt
    sed 's/host_memcpy/host_bidirectional_memcpy/' "$INPUTS/nvbandwidth_command.txt" >one.txt
    says 2 "the other direction is needed too: run it together with host_to_device_bidirectional_memcpy_ce" gpuvet import one.txt
    for file in babelstream.txt clpeak.log clpeak_2.xml nvbandwidth.txt nvbandwidth.json; do
        { head -n 8 "$INPUTS/$file" && echo 'Segmentation fault (core dumped)'; } >crashed
        says 2 "crashed:9:1: the program aborted" gpuvet import crashed
    done
    refused "unknown format" 'other 2.0' 'Platform: Some' 'Device: Tesla T4' 'Driver version: 1.0' '4, 5.5'
    [[ ! -e gpuvet.db ]]
}

@test "a row of sums may sum any column, and an offer may be called Total" {
    says 0 "figures_total.csv:4: this row of sums is not read" gpuvet import "$INPUTS/figures_total.csv"
    equal "$(figures "json_extract(params, '$.batch')")" "8 1000"
    gpuvet import <(lines No.,offer,gpu,price 1,a,L4,5 Total,,,5) <(lines offer,gpu,price b,L4,5 Total,4090,7)
    equal "$(sql "SELECT offer FROM offers ORDER BY 1" | xargs)" "Total a b"
}

# past_limit: the labels of the flagged results.
past_limit() {
    figures "json_extract(facts, '$.source')" "instr(flags, 'above_limit')"
}

@test "an imported figure past the data sheet is flagged, and cautioned on" {
    lines benchmark,params,value,unit,source 'stream,size=1GiB,900,GB/s,memory' 'stream,kernel=copy size=1GiB,325,GB/s,within' \
        'stream,size=1MiB,900,GB/s,cached' 'flops,,10.5,TFLOP/s,arithmetic' 'flops,precision=fp64,300,GFLOP/s,boosted' \
        'transfer,,17,GB/s,link' 'transfer,direction=d2h,15,GB/s,sound' 'gemm,precision=fp16,60,TFLOP/s,matrix' >t4.csv
    gpuvet import t4.csv --device T4
    equal "$(past_limit)" "memory arithmetic link"
    contains "$(brief predict --from T4 --to L4 --work 'stream kernel=triad size=1GiB')" "past the card's limit"
    lines offer,gpu,price a,T4,5 b,L4,7 >quotes.csv
    says 3 "more than the card can do" gpuvet cost quotes.csv --work 'stream kernel=triad size=1GiB' --format csv

    sql "UPDATE result SET flags = '[]'"
    mv gpuvet.db theirs.db
    gpuvet merge theirs.db
    equal "$(past_limit)" "memory arithmetic link"
    gpuvet import <(lines gpu,memory_gbs T4,1000)
    equal "$(past_limit)" "arithmetic link"
}

@test "the flag follows --device, and reaches figures that the first release imported" {
    sed 's/Tesla T4/Unknown/' "$INPUTS/clpeak.log" >clpeak.log
    flagged="SELECT count(*) > 0 FROM results WHERE instr(flags, 'above_limit') AND origin <> 'measured'"
    for named in Unknown:0 "GTX 980:1" H200:0; do
        gpuvet import clpeak.log --device "${named%:*}"
        equal "$(sql "$flagged")" "${named#*:}"
    done
    sqlite3 old.db <"$ROOT/tests/released/0.1/database.sql"
    equal "$(gpuvet query --db old.db --format csv "$flagged" | tail -n 1)" 0
    sql "UPDATE result SET rate = rate * 100, seconds = seconds / 100 WHERE origin <> 'measured'" old.db
    equal "$(gpuvet query --db old.db --format csv "$flagged" | tail -n 1)" 1
}
