#pragma once

#include <map>
#include <string>
#include <vector>

#include "scan/implementations.h"
#include "scan/service_clues.h"
#include "services/catalogue.h"
#include "services/counted_libraries.h"

namespace mlassay {

/// What a function can run, where that may lead to a service.
struct ServiceRoute {
    Reach reach;
    std::vector<std::string> calls;
    std::vector<Collaborator> collaborators;
    std::vector<Collaborator> implementations;
};

/// Those that a project uses: it imports their client, or names their address.
std::vector<const Service*> services_in(const Index& index, const Catalogue& catalogue);

/// Knows which of a project's code leads to a service. It is for one thread.
class ServiceFinder {
public:
    ServiceFinder(const Index& index, const Catalogue& catalogue);

    [[nodiscard]] bool has_any() const { return !services_.empty() || !frameworks_.empty(); }

    /// Also follows a method of an object that is handed in, into each class whose method of that name reaches a
    /// service.
    [[nodiscard]] ServiceRoute route_of(const Symbol& function);
    /// True where `route_of` is sure to find no call, so that it need not be worked out.
    [[nodiscard]] bool is_known_to_reach_none(const Symbol& function) const {
        return !has_any() || (shared_methods_.empty() && without_calls_.contains(function.function));
    }

    /// Whether the function's own code names something of a service's client package.
    [[nodiscard]] bool uses_client(const Symbol& function) const;

    /// Whether importing the file brings in a service. If it brings in a neural-network framework too, only where the
    /// import itself uses the client, and so would fail without a key.
    [[nodiscard]] bool is_service_program(const Outline& file);

    /// Whether mlassay answers in the function's place, so that its body never runs.
    [[nodiscard]] bool stands_for_service(const Symbol& function) const { return !call_of(function).empty(); }

private:
    [[nodiscard]] std::string call_of(const Symbol& function) const;
    void leave_out_services(Reach& reach);
    [[nodiscard]] std::vector<std::string> calls_in(const Reach& reach);
    void find_holders(const Catalogue& catalogue);
    void add_holder(const Outline& file, const Function& holder, const std::string& reached);
    void add_implementations(const Symbol& method, ServiceRoute& route);
    [[nodiscard]] bool is_in_client(std::string_view dotted) const;
    void find_collaborators();
    const Reach& reach_of_implementations(const std::string& name);
    void add_collaborators(ServiceRoute& route);

    const Index& index_;
    CallGraph graph_;
    Implementations implementations_{index_};
    std::vector<const Service*> services_;
    std::vector<const CountedLibrary*> frameworks_;  // that the project imports
    CallRecogniser recogniser_;
    /// The services and frameworks that a function's own lines call, by what their objects are known to be.
    std::unordered_map<const Function*, std::vector<std::string>> holders_;
    std::unordered_map<const Function*, std::string> replaced_;  // those that stand for a service, with their calls
    /// The methods that reach a service, and all that they can run. Both are by the name without its class.
    std::map<std::string, std::vector<Symbol>> collaborators_;
    std::map<std::string, Reach> reach_by_method_;
    /// Which of those names each function calls on an object that it is handed.
    std::unordered_map<const Function*, std::vector<std::string>> shared_methods_;
    std::unordered_set<const Function*> without_calls_;  // unless through such an object
    std::optional<std::set<const Outline*>> service_programs_;
};

/// Whether the service's client has a method of this name that the catalogue answers.
bool has_method(const Service& service, const std::string& method);

}  // namespace mlassay
