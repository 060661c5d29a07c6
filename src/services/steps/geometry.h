#pragma once

#include "services/call/asked.h"

namespace mlassay {

/// The four corners, clockwise from the top left.
Json corners(const Json& left, const Json& top, const Json& right, const Json& bottom);

/// Turns `left`, `top`, `right` and `bottom` into a polygon with some area: in pixels, or in shares of the picture.
void order_box(Json& node, const Json& step, const Asked& asked);

/// Adds the tighter box and the step's `landmarks`, placed within the face's `boundingPoly`.
void add_face_parts(Json& node, const Json& step, const Asked& asked);

}  // namespace mlassay
