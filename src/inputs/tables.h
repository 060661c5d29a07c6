#pragma once

#include <vector>

#include "inputs/learner.h"

namespace mlassay {

// A *table* is a `built` sketch of a made-up data frame. Its recipe has `columns`, each with a sort that
// `runner/cases/tables.py` knows, `rows` ("all", "one" or "later") and `is_array`.

/// With some numbers for a start.
Json first_frame();
/// With one column, it has one axis.
Json array_of(std::int64_t columns, const std::string& sort = "amount");

/// The same table as a single row, and as the rows that a split leaves, whose labels don't start at 0. Empty for any
/// other sketch.
std::vector<Json> other_rows_of(const Json& sketch, bool gives_probabilities);

/// Adds the columns that a failing example's code asks for, and tries other sorts for them, for as long as it gets
/// further. An example without a data frame stays as it is.
Tried with_columns(Tried failing, const Attempt& attempt);

}  // namespace mlassay
