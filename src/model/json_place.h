#pragma once

#include "base/json.h"
#include "model/place.h"

namespace mlassay {

/// Sets the object's `file` and `line`. In a notebook that is the line in its `cell`, and the object gets the engine's
/// own as `code_line`, and the one in the saved JSON as `file_line`.
inline Json with_place(Json object, const Place& place) {
    object["file"] = place.file;
    object["line"] = place.shown_line();
    if (place.in_cell.cell > 0)
        object.update(
            {{"cell", place.in_cell.cell}, {"code_line", place.line}, {"file_line", place.in_cell.file_line}});
    return object;
}

/// Throws `Json::exception`.
inline Place place_in(const Json& object) {
    if (!object.contains("code_line")) return {object.at("file"), object.at("line")};
    return {object.at("file"), object.at("code_line"), {object.at("cell"), object.at("line"), object.at("file_line")}};
}

}  // namespace mlassay
