#pragma once

#include <map>
#include <string>
#include <vector>

#include "scan/service_clues.h"
#include "services/catalogue.h"

namespace mlassay {

/// What a function can run, where that may lead to a service.
struct ServiceRoute {
    Reach reach;
    std::vector<std::string> calls;
    std::vector<Collaborator> collaborators;
};

/// Those that a project uses: it imports their client, or names their address.
std::vector<const Service*> services_in(const Index& index, const Catalogue& catalogue);

/// Knows which of a project's code leads to a service. It is for one thread.
class ServiceFinder {
public:
    ServiceFinder(const Index& index, const Catalogue& catalogue);

    [[nodiscard]] bool has_any() const { return !services_.empty(); }

    /// Also follows a method of an object that is handed in, where it leads to a service and one class alone has it.
    [[nodiscard]] ServiceRoute route_of(const Symbol& function);
    /// Spares a walk, where one was made already or there is no service to find.
    [[nodiscard]] bool is_known_to_reach_none(const Symbol& function) const {
        return !has_any() || (shared_methods_.empty() && without_calls_.contains(function.function));
    }

    /// Whether importing the file brings in a service, and no neural-network framework.
    [[nodiscard]] bool is_service_program(const Outline& file);

    /// Whether mlassay answers in the function's place, so that its body never runs.
    [[nodiscard]] bool stands_for_service(const Symbol& function) const { return !call_of(function).empty(); }

private:
    [[nodiscard]] std::string call_of(const Symbol& function) const;
    void leave_out_services(Reach& reach);
    [[nodiscard]] std::vector<std::string> calls_in(const Reach& reach);
    void find_collaborators();
    void add_collaborators(ServiceRoute& route);

    const Index& index_;
    CallGraph graph_;
    std::vector<const Service*> services_;
    CallRecogniser recogniser_;
    std::unordered_map<const Function*, std::string> replaced_;  // those that stand for a service, with their calls
    std::map<std::string, Symbol> collaborators_;                // by the method's own name
    std::unordered_map<const Function*, std::vector<std::string>> shared_methods_;  // of those, what each one calls
    std::unordered_set<const Function*> without_calls_;                             // going by their own reach
    std::optional<std::set<const Outline*>> service_programs_;
};

/// Whether the service's client has a method of this name that the catalogue answers.
bool has_method(const Service& service, const std::string& method);

}  // namespace mlassay
