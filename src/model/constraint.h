#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/size_limits.h"
#include "model/axes.h"
#include "model/domain.h"
#include "model/place.h"

namespace mlassay {

/// What reading a constraint needs from its surroundings, and tells them.
struct ConstraintContext {
    std::function<DomainPtr(int callee, int depth)> generator;
    std::function<std::shared_ptr<const Vocabulary>(const std::string& name)> vocabulary;
    std::vector<AxisTerm> axes;  // those that were met
    std::vector<Problem> warnings;
    SizeLimit deepest = SizeLimits().depth;
};

/// Reads the language of annotations, which the catalogue shares: `{"kind": "ints", "min": 1}`.
/// A JSON scalar stands for itself. `around` places an error in a constraint that carries no place.
/// Throws `AnnotationError`.
DomainPtr parse_constraint(const Json& constraint, const Place& around, ConstraintContext& context, int depth = 0);

bool is_constraint(const Json& description);
Constant parse_constant(const Json& description);
Place place_of(const Json& description, const Place& otherwise = {});

/// The pictures that `images` stands for, which `media/` draws.
std::vector<std::string> picture_names();
/// Likewise for `audio`, and for a file of prose.
std::vector<std::string> sound_names();
std::vector<std::string> text_file_names();

}  // namespace mlassay
