#include "core/base/random.h"
#include "core/classad/references.h"
#include "tests/classad/fixtures.h"
#include "tests/support/suite.h"

#include <QTest>

#include <set>

using namespace quotalab;

class ReferencesTest : public QObject {
    Q_OBJECT

    using Read = std::pair<bool, std::string>; ///< Whether it is of the target, and the name.

    struct WatchedAd : classad::Attributes {
        WatchedAd(bool isTarget, std::set<Read>& reads) : isTarget(isTarget), reads(reads) {}

        classad::Binding find(const classad::Name& name) const override {
            reads.emplace(isTarget, name.spelling());
            return ad.find(name);
        }

        bool isTarget;
        std::set<Read>& reads;
        classad::Ad ad;
    };

    /// All that references lead to, as a caller of referencesOf() works it out.
    struct Closure {
        void follow(const classad::Expression& expression, bool inTarget, bool borrowed) {
            const classad::References references = referencesOf(expression);
            anything |= references.anyAttribute;
            for (const bool side : {false, true}) {
                for (const auto& [scope, name] : references.attributes) {
                    if (borrowed || scope != (side == inTarget ? classad::Scope::Target : classad::Scope::My)) {
                        add(side, name, false);
                    }
                }
                for (const classad::Reference& reference : references.borrowed) {
                    add(side, reference.name, true);
                }
            }
        }

        void add(bool side, const classad::Name& name, bool borrowed) {
            const classad::Expression* definition = ads[side]->get(name);
            if ((borrowed ? lent : reads).emplace(side, name.spelling()).second && definition) {
                follow(*definition, side, borrowed);
            }
        }

        std::array<const classad::Ad*, 2> ads;
        std::set<Read> reads{};
        std::set<Read> lent{};
        bool anything = false;
    };

    /// In a form, # is a name and @ a smaller expression.
    static std::string randomText(Random& random, int depth) {
        const auto forms = splitAtAny("# MY.# TARGET.# MY[\"#\"] TARGET[\"#\"] .# 1 {[#=1]} (@)+(@) (@)?:(@) [#=@].# "
                                      "(@).# {[#=@]} unparse(#) countMatches(@,@) evalInEachContext(@,{[#=@]}) "
                                      "countMatches(MY.#,TARGET.#) eval(\"#\") TARGET[strcat(\"#\")]",
                                      " ");
        std::string text;
        for (const char letter : forms[random.below(depth == 0 ? 8 : std::ssize(forms))]) {
            text += letter == '@'   ? randomText(random, depth - 1)
                    : letter == '#' ? randomName(random)
                                    : std::string{letter};
        }
        return text;
    }

    static std::string randomName(Random& random) { return "n" + std::to_string(random.below(8)); }

private slots:
    void listsAllThatIsRead() {
        Random random(1);
        int checked = 0;
        for (int round = 0; round < 3000; ++round) {
            std::set<Read> reads;
            WatchedAd my(false, reads);
            WatchedAd target(true, reads);
            for (int count = 0; count < 8; ++count) {
                const std::string name = randomName(random);
                (count % 2 == 0 ? my : target).ad.set(name, test::expressionOf(randomText(random, 1)));
            }
            const classad::Expression expression = test::expressionOf(randomText(random, 2));
            classad::Environment environment;
            evaluate(expression, &my, &target, environment);
            Closure closure{{&my.ad, &target.ad}};
            closure.follow(expression, false, false);
            if (!closure.anything) {
                ++checked;
                QVERIFY2(std::ranges::includes(closure.reads, reads), expression.text().c_str());
            }
        }
        QVERIFY(checked > 1000);
    }

    void keepsScopesApart() {
        const auto references = referencesOf(test::expressionOf(R"(MY.a + TARGET["b"] + c + C + random())"));
        QCOMPARE(references.attributes.size(), 3U);
        QCOMPARE(references.attributes[0].scope, classad::Scope::My);
        QCOMPARE(references.attributes[1].scope, classad::Scope::Target);
        QCOMPARE(references.attributes[2].scope, classad::Scope::Either);
        QVERIFY(references.random && !references.anyAttribute);
    }
};

QUOTALAB_SUITE(ReferencesTest)
#include "references_test.moc"
