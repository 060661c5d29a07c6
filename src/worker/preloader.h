#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/target.h"
#include "worker/zygote.h"

namespace mlassay {

/// Brings a zygote to the state that a prelude asks for, and keeps as much of what it has imported as it can.
class Preloader {
public:
    /// Afterwards it holds no package that the prelude doesn't name or import. Sessions import for themselves a
    /// step that is unsafe, the rest of its package, and all from the next variable on.
    void prepare(Zygote& zygote, const Prelude& prelude);

    /// A session had to import these parts of preloaded packages. Later ones will find them there.
    void add_late_imports(const std::vector<std::string>& modules);

    /// For a new zygote.
    void start_over();

private:
    /// One variable, or parts of one package.
    struct Group {
        Prelude steps;
        Prelude variables;  // all that are set by its end

        [[nodiscard]] std::string package() const;
        bool operator==(const Group&) const = default;
    };
    /// A process of the zygote's stack, above the first.
    struct Layer {
        Group group;
        std::size_t position = 0;     // among its prelude's groups
        std::set<std::string> asked;  // its modules, and those that added nothing to it
    };

    [[nodiscard]] std::vector<Group> groups_of(const Prelude& prelude) const;
    void drop_foreign_layers(Zygote& zygote, const std::vector<Group>& wanted);
    /// False if a step is unsafe.
    bool add(Zygote& zygote, Group group, std::size_t position);

    std::vector<Group> prepared_;
    std::vector<Layer> layers_;
    std::vector<std::string> late_imports_;
    std::set<std::pair<Prelude, std::string>> unsafe_;  // modules, with the variables that were set
};

}  // namespace mlassay
