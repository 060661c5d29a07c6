#include "media/relations.h"

#include <gmock/gmock.h>

#include "base/text.h"

namespace mlassay {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Relations kRelations;

void expect_kinds(const std::string& broad, const std::string& kinds, const std::string& others) {
    for (const std::string& kind : split(kinds, ','))
        EXPECT_TRUE(kRelations.is_kind_of(kind, broad)) << kind << ", " << broad;
    for (const std::string& other : split(others, ','))
        EXPECT_FALSE(kRelations.is_kind_of(other, broad)) << other << ", " << broad;
}

TEST(Relations, BroadLabelsCoverTheirKindsInCommonSensesOnly) {
    expect_kinds("Mammal", "Dog,Carnivore,Dog breed,Felidae,Primate,Tiger,mice",
                 "Bird,Person,Animal,Hot dog,Grass,Grey,Jersey");
    expect_kinds("Vehicle", "Car,Boat,Aircraft,Train,Bus,Land vehicle,trucks", "Sky,Water,Wheel,Cat,Bridge");
    expect_kinds("flower", "daisy,rose,tulip,sunflower,dandelion", "banana,tree");
    expect_kinds("fruit", "banana,apple,orange,lemon,pear,pineapple", "carrot,potato,pizza");
    expect_kinds("clothing", "shorts,T-shirt,dress,hat,shoes,trousers,outerwear", "train,paper,person");
    expect_kinds("food", "pizza,banana,bell_pepper,carrot,tomato", "dog,bird,cat,rose,plastic");
    expect_kinds("dog", "Poodle,puppies,Companion dog", "Person,Man,Sausage,Wolf,Cat");
    expect_kinds("person", "man,Woman,children,Human", "dog,cat,bird,Tiger,tool");
    expect_kinds("plant", "tree,daisy,Terrestrial plant", "dog,car");
}

TEST(Relations, SpellingDoesNotMatter) {
    EXPECT_TRUE(kRelations.means_same("Automobiles", "CAR"));
    EXPECT_TRUE(kRelations.means_same("musical_instruments", "Musical instrument"));
    EXPECT_TRUE(kRelations.means_same("Land vehicles", "land-vehicle"));
    EXPECT_TRUE(kRelations.means_same("Zxqv", "zxqv"));
    EXPECT_FALSE(kRelations.means_same("Land vehicle", "Vehicle"));
    EXPECT_FALSE(kRelations.is_kind_of("Boat", "Land vehicle"));
    EXPECT_FALSE(kRelations.means_same("", ""));
    EXPECT_FALSE(kRelations.are_related("zxqv", "qvzx"));
}

TEST(Relations, NeighboursAreRelated) {
    for (const char* label : {"Flame", "Smoke", "Ash", "Bonfire", "Wildfire"})
        EXPECT_TRUE(kRelations.are_related("fire", label)) << label;
    EXPECT_TRUE(kRelations.are_related("Beak", "bird"));
    EXPECT_TRUE(kRelations.are_related("Wheel", "Vehicle"));
    for (const char* label : {"Sky", "Water", "Tree", "Building", "Person"})
        EXPECT_FALSE(kRelations.are_related("Vehicle", label)) << label;
    EXPECT_TRUE(kRelations.are_related("car", "truck"));
    EXPECT_FALSE(kRelations.overlap("car", "truck"));
}

TEST(Relations, CommonKindsComeFirst) {
    EXPECT_THAT(kRelations.kinds_of("Vehicles", 5), testing::AllOf(SizeIs(5), Contains("car")));
    EXPECT_THAT(kRelations.kinds_of("mammal", 5), testing::IsSupersetOf({"dog", "horse"}));
    EXPECT_THAT(kRelations.kinds_of("Land vehicle", 5), IsEmpty());
    for (const std::string& kind : kRelations.kinds_of("food", 200))
        EXPECT_TRUE(kRelations.is_kind_of(kind, "food")) << kind;
}

}  // namespace
}  // namespace mlassay
