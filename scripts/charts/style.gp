# What all charts share. gpuvet runs this and then one kind's script, in a folder with three files:
#
#   panel.tsv    one row: title, x_label, y_label, x_scale, y_scale, shape
#   series.tsv   a row for each series: name, style
#   points.tsv   an index for each series: x, y, low, high, x_low, x_high, label, name, from_x, from_y
#
# A missing number is NaN. A text starts with a T, so that none is empty, and never becomes part of a command.
set encoding utf8
set datafile separator tab
words_in(c) = strcol(c)[2:*]

stats 'panel.tsv' using (TITLE = words_in(1), X_LABEL = words_in(2), Y_LABEL = words_in(3), \
                                  X_SCALE = words_in(4), Y_SCALE = words_in(5), SHAPE = words_in(6), 0) nooutput

larger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b
# Read as text, since gnuplot drops a whole row for one NaN.
number(c) = strcol(c) eq 'NaN' ? NaN : real(strcol(c))
known(value, otherwise) = value == value ? value : otherwise

SERIES = 0
LONGEST_SERIES = 0
array NAME[16]
array STYLE[16]
stats 'series.tsv' using (SERIES = SERIES + 1, NAME[SERIES] = words_in(1), STYLE[SERIES] = words_in(2), \
                                   LONGEST_SERIES = larger(LONGEST_SERIES, strlen(words_in(1))), 0) nooutput

# In pixels. gpuvet pads a text of wide letters, so that its length tells its width.
WIDTH = 760.0
LETTER = 6.7
LINE = 18
TOP = TITLE eq '' ? 14 : 32

# Okabe and Ito's colours, which colour-blind readers can tell apart. Each has its own symbol too.
array COLOUR[8] = ['#0072B2', '#D55E00', '#009E73', '#CC79A7', '#E69F00', '#56B4E9', '#000000', '#8C7A00']
array FILLED[5] = [7, 5, 9, 13, 11]
GREY = '#666666'

# A guide is grey, and leaves its colour to the next series.
colour_index(i) = int(sum [j = 1:i] (STYLE[j] ne 'guide')) - 1
colour(i) = STYLE[i] eq 'guide' ? GREY : COLOUR[1 + colour_index(i) % 8]
# Imported and predicted figures are hollow, and predicted figures are dashed as well.
is_hollow(i) = STYLE[i] eq 'predicted' || STYLE[i] eq 'imported'
symbol(i) = FILLED[1 + larger(colour_index(i), 0) % 5] - is_hollow(i)
dashes(i) = word(STYLE[i], 1) eq 'predicted' || STYLE[i] eq 'guide' ? 2 : 1

# gnuplot reckons with wider letters when it lays out a key.
KEY_COLUMNS = larger(1, int(700 / (8.6 * LONGEST_SERIES + 64)))
KEY_ROWS = LONGEST_SERIES ? (SERIES + KEY_COLUMNS - 1) / KEY_COLUMNS : 0

# A script sets HEIGHT, and the margins LEFT, RIGHT and BOTTOM, and then evaluates this.
FRAME = "set terminal svg size WIDTH, HEIGHT font 'Arial,12' noenhanced background '#ffffff';" . \
        "set lmargin at screen LEFT / WIDTH; set rmargin at screen 1 - RIGHT / WIDTH;" . \
        "set tmargin at screen 1 - 1.0 * TOP / HEIGHT; set bmargin at screen 1.0 * BOTTOM / HEIGHT;" . \
        "set label TITLE at screen 0.005, 1 - 14.0 / HEIGHT left;" . \
        "set key at screen 0.05, (LINE * KEY_ROWS + 6.0) / HEIGHT left top Left reverse samplen 2" . \
        "    vertical maxrows larger(KEY_ROWS, 1)" . (KEY_ROWS ? "" : "; unset key")

set border 3 linecolor rgb GREY
set tics nomirror out scale 0.6, 0.3 textcolor rgb '#222222'
set style line 100 linecolor rgb '#e2e2e2' linewidth 1
set errorbars 0.8
set xtics offset 0, 0.35
set xlabel X_LABEL offset 0, 0.8
