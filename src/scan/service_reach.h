#pragma once

#include <map>
#include <string>
#include <vector>

#include "scan/reach.h"
#include "services/catalogue.h"

namespace mlassay {

/// What a function can run, where that may lead to a service.
struct ServiceRoute {
    Reach reach;
    std::vector<std::string> calls;
    std::vector<Collaborator> collaborators;
};

/// Knows which services a project uses: those whose client it imports, or whose address it names.
class ServiceFinder {
public:
    ServiceFinder(const Index& index, const Catalogue& catalogue);

    [[nodiscard]] bool has_any() const { return !services_.empty(); }

    /// Also follows a method of an object that is handed in, where it leads to a service and one class alone has it.
    [[nodiscard]] ServiceRoute route_of(const Symbol& function) const;

    /// Whether importing the file brings in a service, and no neural-network framework.
    [[nodiscard]] bool is_service_program(const Outline& file) const;

    /// Whether mlassay answers in the function's place, so that its body never runs.
    [[nodiscard]] bool stands_for_service(const Symbol& function) const { return !call_of(function).empty(); }

private:
    [[nodiscard]] std::string call_of(const Symbol& function) const;
    void leave_out_services(Reach& reach) const;
    [[nodiscard]] std::vector<std::string> calls_in(const Reach& reach) const;
    void find_collaborators();

    const Index& index_;
    std::vector<const Service*> services_;
    std::map<std::string, Symbol> collaborators_;  // by the method's own name
};

/// Whether the service's client has a method of this name that the catalogue answers.
bool has_method(const Service& service, const std::string& method);

}  // namespace mlassay
