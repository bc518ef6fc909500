from rundown_bots.loops.likelihoods import softmax as softmax
from rundown_bots.loops.likelihoods import write_likelihoods as write_likelihoods
