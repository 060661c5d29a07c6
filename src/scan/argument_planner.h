#pragma once

#include <optional>
#include <string>

#include "model/target.h"
#include "scan/annotations.h"
#include "scan/origins.h"
#include "scan/service_inputs.h"
#include "scan/service_reach.h"

namespace mlassay {

bool has_only_hints(const Marks& marks);

/// The class of a method.
Symbol owner_of(const Symbol& method);

/// Stands for the constructor of an annotated class that has none in its text, such as a dataclass.
Function implied_constructor(const Class& type);

/// Decides where a function's arguments and its instance come from: annotations, learning, inference or stubs.
class ArgumentPlanner {
public:
    ArgumentPlanner(const Index& index, const Catalogue& catalogue, const Annotations& annotations,
                    ServiceFinder& services, Origins& origins);

    /// Empty where the function neither can be tested nor reaches a service.
    ServiceRoute route_for(const Symbol& symbol, const Marks& marks);

    /// Fills in the target, and adds the constructor's annotation files. The reason, where something has no source.
    std::optional<std::string> plan(const Symbol& symbol, ServiceRoute& route, Target& target, Annotated& annotated);

private:
    void add_what_is_handed(const Symbol& symbol, ServiceRoute& route, Target& target);
    [[nodiscard]] bool needs_learning(const Symbol& symbol, const Marks& marks) const;
    bool add_calls_of_constructor(const Symbol& type, Target& target);
    std::optional<std::string> plan_construction(const Symbol& type, const ServiceRoute& route, Target& target,
                                                 Annotated& annotated);
    Inferences infer(const Symbol& function, const Marks& marks, const Target& target);

    const Index& index_;
    const Catalogue& catalogue_;
    const Annotations& annotations_;
    ServiceFinder& services_;
    Origins& origins_;
    Directory directory_;
    bool is_annotest_;
};

}  // namespace mlassay
