#pragma once

#include "base/random.h"
#include "media/picture.h"

namespace mlassay {

/// Pictures of nothing.
Picture blank_picture(Random& random);
Picture random_picture(Random& random);

}  // namespace mlassay
