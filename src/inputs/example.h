#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/json.h"

namespace mlassay {

// A *sketch* is one value, as a constraint that `runner/networks/sketches.py` writes: a JSON scalar, `tensors` with a
// list of sizes as its shape, `tuples`, a `mapping`, an `instance`, or something `built`. An instance's `defaults` are
// among its `arguments`, so that they can be changed.

/// One call of a network: a `mapping` of sketches under "constructor", and one under "call".
using Example = Json;
using Path = Json::json_pointer;
using Shape = std::vector<std::int64_t>;

/// The batch size of first guesses. It is the smallest at which a batch's axis can't be squeezed away.
constexpr std::int64_t kUsualBatch = 2;
/// No guess has a longer side of a picture, or more channels or steps.
constexpr std::int64_t kLargestSide = 640;
constexpr std::int64_t kLargestSize = 4096;

inline const Path& constructor_part() {
    static const Path path("/constructor");
    return path;
}
inline const Path& call_part() {
    static const Path path("/call");
    return path;
}

bool is_a(const Json& sketch, std::string_view kind);
Json sequence_of(std::vector<Json> members, bool is_list);
Json mapping_of(Json arguments);
Json instance_of(const std::string& class_name, Json arguments = Json::object());
/// What the runner makes from this recipe.
Json built_from(Json recipe, const std::string& text);

/// Of the sketches at or within `start` that are wanted, each before those within it.
std::vector<Path> find_sketches(const Json& whole, const Path& start,
                                const std::function<bool(const Json&)>& is_wanted);
std::vector<Path> tensors_of_call(const Example& example);
std::vector<Path> integers_of(const Example& example);
bool holds_floats(const Json& tensor);

/// Adds each instance's defaults to its arguments.
Json with_defaults(Json sketch);

/// One side of a tensor.
struct Side {
    Path tensor;
    std::size_t position = 0;
    std::size_t rank = 0;
    std::int64_t size = 0;

    [[nodiscard]] Path path() const { return tensor / "shape" / position; }
    bool operator==(const Side& other) const { return path() == other.path(); }
};

std::vector<Side> sides_of(const Example& example, const std::vector<Path>& tensors);
/// Each of the sides becomes `size`, or as many times that as it is larger than the first.
Example resized(Example example, const std::vector<Side>& sides, std::int64_t size);

}  // namespace mlassay
