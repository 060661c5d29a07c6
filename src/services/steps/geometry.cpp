#include "services/steps/geometry.h"

#include "services/call/drawn.h"

namespace mlassay {
namespace {

// Three pixels of the smallest placeholder, so that a crop is never empty.
constexpr double kLeastShare = 0.01;

void order(Json& low, Json& high) {
    if (number_in(low) > number_in(high)) low.swap(high);
    if (plain(high).is_number_integer()) {
        if (plain(low) == plain(high)) low = plain(high).get<int>() - 1;
    } else if (number_in(high) - number_in(low) < kLeastShare) {
        low = round_to_width(std::max(0.0, number_in(high) - kLeastShare), 32);
    }
}

}  // namespace

Json corners(const Json& left, const Json& top, const Json& right, const Json& bottom) {
    const auto corner = [](const Json& x, const Json& y) { return Json{{"x", x}, {"y", y}}; };
    return Json::array({corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)});
}

void order_box(Json& node, const Json& /*step*/, const Asked& /*asked*/) {
    order(node.at("left"), node.at("right"));
    order(node.at("top"), node.at("bottom"));
    const char* field = plain(node.at("right")).is_number_integer() ? "vertices" : "normalizedVertices";
    node = Json{{field, corners(node.at("left"), node.at("top"), node.at("right"), node.at("bottom"))}};
}

void add_face_parts(Json& node, const Json& step, const Asked& /*asked*/) {
    const Json box = node.at("boundingPoly");
    const auto between = [&](const char* axis, const Json& share) {
        const double low = number_in(box.at("vertices").at(0).at(axis));
        return round_to_width(low + (share.get<double>() * (number_in(box.at("vertices").at(2).at(axis)) - low)), 32);
    };
    node["fdBoundingPoly"] = box;
    for (const Json& landmark : step.at("landmarks")) {
        const Json position{{"x", between("x", landmark.at(1))}, {"y", between("y", landmark.at(2))}, {"z", 0.0}};
        node["landmarks"].push_back({{"type", landmark.at(0)}, {"position", position}});
    }
}

}  // namespace mlassay
