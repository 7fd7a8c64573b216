#!/usr/bin/env bats
# Pages in headless Chromium: no request, no error, and nothing that overlaps or is cut off.
load common

# Whatever fonts the machine has, the browser sees only DejaVu Sans. Linux falls back on that font
# where Arial is missing, and it is the harder case: its letters are a seventh wider.
browse() {
    mkdir -p fonts
    cp -u /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold}.ttf fonts/
    echo "<fontconfig><dir>$PWD/fonts</dir><cachedir>$PWD/font-cache</cachedir></fontconfig>" >fonts.conf
    FONTCONFIG_FILE=$PWD/fonts.conf chromium --headless --no-sandbox --disable-gpu \
        --disable-background-networking --disable-component-update \
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$PWD/profile" --enable-logging=stderr "$@" 2>>browser.log
}

# faults PAGE screen|phone|paper: a line for each. On a screen and on paper, everything is unfolded. Chromium has no window as narrow
# as a phone, so the page gets the style and the width of a phone or of an A4 sheet.
faults() {
    local edits=(-e '/Content-Security-Policy/d')
    [[ $2 == phone ]] || edits+=(-e 's/<details/& open/g')
    [[ $2 != phone ]] || edits+=(-e 's/@media screen and (max-width: [0-9]*px)/@media all/; s/<body>/<body style="width: 390px">/')
    [[ $2 != paper ]] || edits+=(-e 's/@media print/@media all/; s/<body>/<body style="width: 182mm">/')
    sed "${edits[@]}" "$1" - >probe.html <<'END'
<script>
addEventListener('load', () => {
    const faults = [];
    const box = element => element.getBoundingClientRect();
    const common = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    for (const svg of document.querySelectorAll('svg')) {
        const texts = [...svg.querySelectorAll('text')].filter(text => text.textContent.trim()), frame = box(svg);
        texts.forEach((text, i) => {
            const own = box(text);
            if (common(own, frame, 'left', 'right') < own.width - 1 || common(own, frame, 'top', 'bottom') < own.height - 1)
                faults.push('cut off: ' + text.textContent.trim());
            for (const other of texts.slice(0, i))
                if (common(own, box(other), 'left', 'right') > 1 && common(own, box(other), 'top', 'bottom') > 2)
                    faults.push(`overlap: ${text.textContent.trim()} and ${other.textContent.trim()}`);
        });
    }
    // On a phone, the appendices' tables scroll sideways in their frames.
    const isPhone = document.body.style.width == '390px';
    for (const part of document.querySelectorAll('svg, .brief, .bar, .map, .map b, .map span, .state, li, p, h1, h2, h3' + (isPhone ? '' : ', table')))
        if (box(part).right > box(document.body).right + 1 || part.scrollWidth > part.clientWidth + 1 && part.tagName != 'svg')
            faults.push('too wide: ' + part.textContent.trim().slice(0, 60));
    document.body.textContent = ['', ...faults, 'checked', ''].join('\n');
});
</script>
END
    browse --window-size=1200,900 --dump-dom probe.html | sed -n '/<body/,/^checked/p' | tail -n +2
}

# The page's policy turns any request into an error on the console.
is_sound() {
    equal "$(faults "$1" screen)" checked
    equal "$(faults "$1" phone)" checked
    equal "$(faults "$1" paper)" checked
    browse --dump-dom "$1" >/dev/null
    equal "$(grep_or_none CONSOLE browser.log)" ""
}

# At 1200 by 800 pixels, the first screen has every answer and bar. The PDF has at most 12 sheets.
is_short() {
    local bottom sheets
    sed '/Content-Security-Policy/d' "$1" - >probe.html <<'END'
<script>
const parts = [...document.querySelectorAll('#answers, .bar, .map')];
document.body.textContent = 'bottom ' + Math.ceil(Math.max(...parts.map(part => part.getBoundingClientRect().bottom)));
</script>
END
    bottom=$(browse --window-size=1200,900 --dump-dom probe.html | grep -oP '<body>bottom \K\d+')
    browse --print-to-pdf=page.pdf "$1" >/dev/null
    sheets=$(grep -ac '/Type /Page$' page.pdf)
    echo "the first screen ends at $bottom pixels, and the PDF has $sheets sheets"
    ((bottom <= 800 && sheets > 3 && sheets <= 12))
}

@test "a server's studies" {
    server 8 "0,1 2,nic" "3"
    simulate '{"devices": 4, "noise": 0.02, "limits": [{"devices": [0, 1], "rate": 26}],
               "plants": [{"model": "NVIDIA H100 80GB HBM3"}, {"benchmark": "launch", "cores": 0.5}]}'
    for name in pcie-study card fft-fp64 host-sizing burn-in; do
        gpuvet run "$ROOT/jobs/$name.yaml" --set repeats=1 &>log
    done
    printf '%s\n' offer,gpu,price 'WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW,H100 SXM,30000000' \
        'Same price,H200,30000000' 'Same card,H200,30000000' >quotes.csv
    gpuvet report --format html --param quotes=quotes.csv --param "work=stream kernel=dot" --param "order=$ROOT/jobs/order.yaml" -o page.html
    (($(grep -c '<figure>' page.html) >= 12))
    is_sound page.html
}

@test "the page of a real H200 answers on its first screen, and prints on at most 12 sheets" {
    recorded_h200
    gpuvet report --format html -o page.html
    is_short page.html
}

@test "so does that of 1,000 cards with 30 bad ones" {
    mapfile -t options < <(jq -nr 'range(30) | {card: (. * 33)} + ([{link_width: 8}, {ecc_uncorrected: 2}, {is_absent: true}][. % 10] // {speed: 0.8}) | "--plant=\(.)"')
    "$PREFIX/tests/make_fleet" --cards 1000 --noise 0.005 --set repeats=1 "${options[@]}" gpuvet.db
    gpuvet report --format html -o page.html
    contains "$(grep 'class="legend"' page.html)" "Pass: 970 cards"
    (($(wc -c <page.html) < 5000000))
    is_short page.html
    equal "$(faults page.html phone)" checked
}

@test "a large node with a long name" {
    plants=$(jq -nc '[range(30) | {device: (. * 4), speed: 0.9}]')
    simulate "{\"devices\": 128, \"noise\": 0.005, \"plants\": $plants}"
    echo 'benchmarks: [{benchmark: flops}, {benchmark: transfer}]' >job.yaml
    GPUVET_HOST=a-node-with-a-long-name.cluster.example.org gpuvet run job.yaml &>log
    gpuvet report --format html -o page.html
    is_sound page.html
}

@test "the checks find faults" {
    job
    gpuvet plan job.yaml --format html |
        sed 's|<footer>|<img src="absent.png"><svg width="50" height="50"><text y="20">one</text><text y="20">and a longer one</text></svg>&|' >page.html
    equal "$(faults page.html screen | cut -d: -f1)" $'cut off\noverlap\nchecked'
    browse --dump-dom page.html >/dev/null
    contains "$(grep CONSOLE browser.log)" "Content Security Policy"
}
