#pragma once

#include <cmath>
#include <cstddef>
#include <utility>

namespace mlassay {

struct Proportion {
    std::size_t count = 0;
    std::size_t total = 0;

    void add(bool counts) {
        count += counts ? 1 : 0;
        ++total;
    }

    [[nodiscard]] double share() const {
        return total == 0 ? 0 : static_cast<double>(count) / static_cast<double>(total);
    }

    /// Wilson's, at 95%.
    [[nodiscard]] std::pair<double, double> interval() const {
        constexpr double kSquaredZ = 1.96 * 1.96;
        const auto size = static_cast<double>(total);
        const double centre = static_cast<double>(count) + (kSquaredZ / 2);
        const double spread = std::sqrt(kSquaredZ * ((size * share() * (1 - share())) + (kSquaredZ / 4)));
        return {(centre - spread) / (size + kSquaredZ), (centre + spread) / (size + kSquaredZ)};
    }
};

}  // namespace mlassay
