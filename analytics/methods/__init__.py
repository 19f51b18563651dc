"""The methods. A new one is a module here and an entry below."""

from analytics.methods.ca import CA
from analytics.methods.famd import FAMD
from analytics.methods.lda import LDA
from analytics.methods.mca import MCA
from analytics.methods.nmf import NMF
from analytics.methods.pca import PCA

METHODS = {method.name: method for method in (PCA, LDA, MCA, CA, FAMD, NMF)}
