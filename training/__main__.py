"""`python -m training` fits the reader's four linear models."""

from examprep.reading import routing
from examprep.reading.checks import leftovers, opinion
from examprep.reading.sentences import manner
from training import examples
from training.fitting import fitted, save

save(fitted(examples.families(), fewest_uses=15), routing.WEIGHTS)  # rarer words belong to a story
save(fitted(list(examples.manners()), fewest_uses=3, freedom=4), manner.WEIGHTS)
save(fitted(examples.requests(), fewest_uses=4), opinion.WEIGHTS)
save(fitted(list(examples.sentences()), fewest_uses=2), leftovers.WEIGHTS)
