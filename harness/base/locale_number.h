// Numbers and prices as spreadsheets show them: 1200, 1,200.50, 1.200,50 €, CHF 1'200.
#pragma once

#include "base/error.h"

// The decimal mark that the number in this text can only have been written with, or 0.
char locale_number_mark(const char *text);

// `mark` settles 1,200 and 1.200; if it is 0, they are an error.
bool locale_number_parse(const char *text, char mark, double *number, GError **error);

typedef struct {
    double amount;
    char currency[8]; // a code or a sign, or empty
} Price;

// The price may come with a currency, which the text must not contradict.
bool price_parse(const char *text, char mark, Price *price, GError **error);

// Reads "eur", "€" or "US$" into the price. "$" stays a sign, since it could be any dollar.
bool price_set_currency(Price *price, const char *text);

// Keeps the more exact of the two, as USD is than $. Different currencies are an error.
bool price_join_currency(Price *price, const char *currency, GError **error);
