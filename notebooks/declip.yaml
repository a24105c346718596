paper: DeCLIP
notebooks:
  30_declip_signals:
    minutes: {standard: 1.7, quick: 0.8, benchmarks: 3}
    data: [emoji]
    profiles:
      quick: {seeds: 1}
      smoke: {seeds: 1, steps: 5}
      benchmarks: {data_set: flickr8k}
    claims:
      declip-beats-clip:
        statement: DeCLIP beats CLIP on the same pairs.
        published: Zero-shot ImageNet 27.2 against 20.6
        source: &ablation Li et al. 2022; ResNet-50 on CC3M
        setting: 1,909 emoji pictures, with views that keep a caption true; new drawings of known concepts
        measure: Mean recall
        first: DeCLIP
        second: CLIP
      unseen-concepts:
        statement: The gain holds for concepts that training never saw.
        published: Not tested; ImageNet's classes occur in the paper's captions
        source: Li et al. 2022
        setting: The same models, on 638 unseen concepts
        measure: Mean recall
        first: DeCLIP
        second: CLIP
      mvs-adds:
        statement: Multi-view supervision adds to CLIP.
        published: 24.8 against 20.6
        source: *ablation
        setting: &drawings New drawings of known concepts
        measure: Mean recall
        first: +MVS
        second: CLIP
      ss-adds:
        statement: Self-supervision adds to that.
        published: 25.4 against 24.8
        source: *ablation
        setting: *drawings
        measure: Mean recall
        first: +SS
        second: +MVS
      nns-adds:
        statement: Nearest-neighbour supervision adds to that.
        published: 27.2 against 25.4
        source: *ablation
        setting: *drawings
        measure: Mean recall
        first: +NNS
        second: +SS
  31_declip_controls:
    minutes: {standard: 9.1, quick: 1.8}
    data: [emoji]
    profiles:
      quick: {seeds: 1, lengths: [short], longer_declip: false}
      smoke: {seeds: 1, steps: 5}
    claims:
      beats-both:
        statement: DeCLIP's gain is more than augmentation and compute.
        published: &implied Implied; no such control
        source: Li et al. 2022
        setting: 1,909 emoji pictures; new drawings of known concepts
        measure: Mean recall
        first: DeCLIP
        second: the better CLIP, with or without its views, at 2.3 times the steps
      beats-augmented:
        statement: It is more than augmentation.
        published: *implied
        source: Li et al. 2022
        setting: *drawings
        measure: Mean recall
        first: DeCLIP
        second: CLIP with its views
      beats-longer:
        statement: Training CLIP for longer does not close the gap.
        published: 27.2 against 21.7 with twice the epochs
        source: *ablation
        setting: *drawings
        measure: Mean recall
        first: DeCLIP
        second: CLIP with 2.3 times the steps
      nearest-beats-random:
        statement: The neighbour has to be near.
        published: *implied
        source: Li et al. 2022
        setting: *drawings
        measure: Mean recall
        first: the nearest entry
        second: a random one
      papers-views:
        statement: DeCLIP with the paper's own augmentation beats CLIP.
        published: 27.2 against 20.6
        source: *ablation
        setting: Flips, colour changes and tight crops, which can make an emoji's caption false
        measure: Mean recall
        first: DeCLIP with the paper's views
        second: CLIP
      mlm-short:
        statement: MLM helps on captions of under ten words.
        published: *implied
        source: Li et al. 2022
        setting: Captions of four words on average
        measure: Mean recall
        first: MLM
        second: masking without its loss
  32_declip_data_efficiency:
    minutes: {standard: 2, quick: 0.9}
    data: [emoji]
    profiles: &profiles
      quick: {seeds: 1}
      smoke: {seeds: 1, steps: 5}
    claims:
      less-data:
        statement: DeCLIP needs less data than CLIP.
        published: 7.1 times less, against the original CLIP on other data
        source: Li et al. 2022, abstract
        setting: Nested subsets of 477 to 1,909 emoji pictures
        measure: Factor of data saved
        first: DeCLIP's
        second: no saving
        digits: 2
      every-size:
        statement: DeCLIP leads at every size.
        published: By 5.1 to 6.0 points at four sizes
        source: Li et al. 2022; zero-shot ImageNet
        setting: The same subsets
        measure: Mean recall where the lead is least certain
        first: DeCLIP
        second: CLIP
  33_declip_transfer:
    minutes: {standard: 0.3, quick: 0.2}
    data: [emoji, glyphs]
    profiles: *profiles
    claims:
      transfers-better:
        statement: DeCLIP's features transfer better.
        published: Linear probes ahead on 8 of 11 data sets
        source: Li et al. 2022, abstract
        setting: Encoders trained on 1,909 emoji; clothes, letters, font weights and emoji groups
        measure: Mean probe accuracy
        first: DeCLIP
        second: CLIP
      maps-on-object:
        statement: DeCLIP's activation maps keep to the object better.
        published: Pictures only
        source: Li et al. 2022
        setting: Held-out colour drawings and their alpha masks
        measure: Share of the map on the mask
        first: DeCLIP
        second: CLIP
